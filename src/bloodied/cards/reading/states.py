"""Lasting states in words, each as something that its bearer has."""

from collections.abc import Callable

from bloodied.cards.reading.criteria import creatures_words, test_words, triggers_words
from bloodied.cards.reading.terms import Voice, amount_words, listed, numbers_named, signed, typed
from bloodied.model import states as s
from bloodied.model.criteria import Test
from bloodied.model.effects import Effects

EffectsWords = Callable[[Effects, Voice], str]


def state_words(state: s.State, voice: Voice, effects_words: EffectsWords) -> str:
    match state:
        case s.Watch(triggers, effects, once, per, interrupts):
            when = "the first time" if once else "whenever"
            limits = [f"once a {per}"] * bool(per) + ["before it takes effect"] * interrupts
            limit = f" ({', '.join(limits)})" if limits else ""
            return f"{when} {triggers_words(triggers, voice)}{limit}: [{effects_words(effects, voice)}]"
        case s.Grants(action, effects):
            return f"as a {action} action: [{effects_words(effects, voice)}]"
        case s.Radiate(creatures, modifiers, states):
            inner = voice.calling(candidate="that creature")
            words = listed(state_words(x, inner, effects_words) for x in (*modifiers, *states))
            return f"for {creatures_words(creatures, voice)}: {words}"
        case s.Modifier():
            return _modifier(state, voice)
    return _plain(state, voice)


def _plain(state: s.State, voice: Voice) -> str:
    match state:
        case s.Condition(name, dc):
            name = name.replace("a foe", voice.who("user"))
            return f"{name} (escape DC {dc})" if dc is not None else name
        case s.Token(name):
            return f'tagged "{name}"'
        case s.Ongoing(amount, types):
            return f"ongoing {amount_words(amount)} {typed(types)}"
        case s.Regeneration(amount, when):
            return f"regeneration {amount_words(amount)}{_while(when, voice)}"
        case s.Resistance(amount, types, vulnerable, when, half, but):
            guard = f"{'vulnerable' if vulnerable else 'resist'} {amount_words(amount)}"
            covered = listed(types) + f" but {listed(but)}" * bool(but)
            return f"{'half damage' if half else guard} ({covered}){_while(when, voice)}"
        case s.Immunity(names, when, on_save):
            return (
                f"{'a save to avoid being' if on_save else 'immunity to'} {listed(names)}"
                + _while(when, voice)
            )
        case s.Hinders(creatures):
            return f"difficult terrain for {creatures_words(creatures, voice)}"
        case s.RiderStrikes(power):
            return f"a rider may make one of the melee basic attacks of {power}"
        case s.Aura(squares):
            return f"an aura of {voice.length(squares)}"
    raise TypeError(f"no words for {state!r}")


def _while(test: Test | None, voice: Voice) -> str:
    return "" if test is None else f" when {test_words(test, voice)}"


def _modifier(modifier: s.Modifier, voice: Voice) -> str:
    kind, amount = modifier.kind, amount_words(modifier.amount)
    numbers = numbers_named(modifier.applies_to)
    if modifier.applies_to == ("extra damage",):
        words = f"{amount} extra {typed(modifier.damage_types)} on a hit"
    elif kind == "number":
        words = " ".join(filter(None, (signed(modifier.amount), modifier.type, "to", numbers)))
    elif kind in ("combat advantage", "edge"):
        name = "Edge" if kind == "edge" else kind
        words = f"granting {name}" if modifier.applies_to == ("incoming",) else name
    else:
        words = {
            "automatic hit": "automatic hits",
            "critical range": f"critical hits on a natural {amount} or more",
            "ignore cover": "no penalty for cover",
            "ignore concealment": "no penalty for concealment",
            "ignore resistance": f"damage that ignores {amount if amount != '0' else 'all'} resistance",
            "ignore insubstantial": "full damage to the insubstantial",
            "truesight": f"sight of the invisible within {voice.distance(modifier.amount)}",
            "concealment": "concealment",
            "becomes": f"{numbers} {amount}",
            "half": "half damage dealt",
            "reroll low": f"damage dice of {amount} or less rolled again",
        }.get(kind, f"{kind} on {numbers}")
    if modifier.for_each:
        words += f" for {creatures_words(modifier.for_each, voice)}"
    limits = ["the next roll only"] * modifier.once + [f"once a {modifier.per}"] * bool(
        modifier.per
    )
    return words + _while(modifier.when, voice) + (f" ({', '.join(limits)})" if limits else "")

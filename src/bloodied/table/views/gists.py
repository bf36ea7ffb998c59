"""A power or an effect in a few words: the damage, the rest of what it does, and a chip's label."""

from collections import Counter
from dataclasses import replace

from bloodied.cards.reading.effects import effects_words
from bloodied.cards.reading.terms import Voice
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.bans import name_of
from bloodied.model.english import titled
from bloodied.model.power import Power
from bloodied.model.states import Modifier, Ongoing, State
from bloodied.model.words import DEFENSES
from bloodied.referee.preview import prospects
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def damage(fight: Fight, act: Act, target: Combatant) -> str:
    """Of a hit, as in "2d6+4 fire". Only its player knows the numbers of a hero on paper."""
    found = None if act.user.creature.paper else prospects.hit_damage(fight, act, target)
    if found is None:
        return ""
    dice, flat, types = found
    terms = [f"{count}d{sides}" for sides, count in Counter(dice).items()]
    amount = "+".join(terms) + f"{flat:+}" * bool(flat) if terms else str(max(flat, 0))
    return f"{amount} {', '.join(types)}".strip()


def effect(fight: Fight, power: Power) -> str:
    """What an attack does besides its hit's damage. Any other power is told as it is printed."""
    attack = next((x for x in power.effects if isinstance(x, e.Attack)), None)
    if attack is None or power.manual_text:
        return printed_gist(power)
    voice, dealt = Voice(fight.switches).calling(target="it"), prospects.first_damage(attack)
    hit = tuple(x for x in attack.hit if x is not dealt)
    others = tuple(x for x in power.effects if x != attack)
    parts = [effects_words(effects, voice) for effects in (hit, others) if effects]
    if dealt and attack.miss == (replace(dealt, half=True),):
        parts.append("half damage on a miss")
    elif attack.miss:
        parts.append(f"on a miss, {effects_words(attack.miss, voice)}")
    if (times := power.effects.count(attack)) > 1:
        parts.insert(0, f"{times} attacks")
    return "; ".join(parts)


def printed_gist(power: Power) -> str:
    return next((x.text for x in power.card.lines if x.label in ("Effect", "Hit")), "")


def label(lasting: Lasting) -> str:
    """As in "dazed, ongoing 5 fire". What has no short name goes by its power's."""
    words = (_short(state, lasting) or lasting.name for state in lasting.states)
    return ", ".join(dict.fromkeys(words)) or lasting.name


def _short(state: State, lasting: Lasting) -> str | None:
    if isinstance(state, Ongoing):
        amount = [str(state.amount.flat)] * (state.amount == Amount(state.amount.flat))
        return " ".join(("ongoing", *amount, *state.types))
    if not isinstance(state, Modifier):
        name = name_of(state)
        return f"marked by {lasting.source.name}" if name == "marked" else name
    is_plain = state.op == "add" and not state.guards and state.when is None
    if not (is_plain and state.amount.flat and state.amount == Amount(state.amount.flat)):
        return None
    names = [titled(x) if x in DEFENSES else x for x in state.applies_to]
    what = "defenses" if set(state.applies_to) == set(DEFENSES) else ", ".join(names)
    return f"{state.amount.flat:+} {what}"

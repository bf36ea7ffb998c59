"""Effects in words."""

from functools import singledispatch

from bloodied.cards.reading.criteria import (
    creatures_words,
    duration_words,
    test_words,
    triggers_words,
)
from bloodied.cards.reading.states import state_words
from bloodied.cards.reading.terms import (
    Voice,
    agreeing,
    amount_words,
    listed,
    signed,
    times,
    titled,
    typed,
)
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount

_DEEDS = {
    "stand": "you stand up, shifting first if you share a square",
    "mount": "you get on the target",
    "dismount": "you dismount",
    "hide": "you make a Stealth check to hide",
    "detect": "you make a Perception check to find a hidden enemy",
    "stabilize": "the target stops making death saves",
    "release": "you end your grab",
    "door": "you open or close an adjacent door",
    "drink": "you drink a potion that you hold",
    "drop item": "you drop an item",
    "pick up": "you pick up an item within reach",
    "retrieve": "you take a carried item in hand",
    "retrieve or stow": "you take a carried item in hand, or put one away",
    "ready": "you ready an action for a trigger",
    "delay": "you delay your turn",
    "end actions": "you have only free actions left this turn",
    "speak": "you speak",
    "flee": "you leave the fight",
    "surrender": "you surrender",
}
_NEGATIONS = {
    "misses": "the triggering attack misses",
    "half damage": "the triggering damage is halved",
    "no damage": "the triggering attack deals no damage",
    "critical": "the triggering attack is a critical hit",
    "cancelled": "the triggering action is lost",
}
_UNTIMED = (s.Condition("prone"),)


def effects_words(effects: e.Effects, voice: Voice) -> str:
    return "; ".join(effect_words(effect, voice) for effect in effects) or "nothing"


def states_words(states: tuple[s.State, ...], voice: Voice) -> str:
    return listed(state_words(state, voice, effects_words) for state in states)


def _part(label: str, effects: e.Effects, voice: Voice) -> str:
    return f" {label}: [{effects_words(effects, voice)}]" if effects else ""


def _outcomes(voice: Voice, **outcomes: e.Effects) -> str:
    return "".join("." + _part(label, then, voice) for label, then in outcomes.items() if then)


def _borne(state: s.State, voice: Voice, second_person: bool) -> str:
    """A state with its verb: "is dazed", "takes ongoing 5 damage", "has +2 to AC"."""
    words = state_words(state, voice, effects_words)
    verb = {s.Condition: "be", s.Token: "be", s.Ongoing: "take"}.get(type(state), "have")
    if words.startswith("granting "):
        verb, words = "grant", words.removeprefix("granting ")
    elif isinstance(state, s.Watch | s.Grants | s.Radiate):
        words = f"the effect ({words})"
    return f"{agreeing(verb, second_person)} {words}"


@singledispatch
def effect_words(effect: e.Effect, voice: Voice) -> str:
    raise TypeError(f"no words for {effect!r}")


@effect_words.register
def _(effect: e.Manual, voice: Voice) -> str:
    return f"the GM is asked about {f'the {effect.label} entry' if effect.label else 'a passage'}"


@effect_words.register
def _(effect: e.If, voice: Voice) -> str:
    then = f"if {test_words(effect.test, voice)}: [{effects_words(effect.then, voice)}]"
    return then + _part("otherwise", effect.otherwise, voice)


@effect_words.register
def _(effect: e.ForTargets, voice: Voice) -> str:
    return f"for each target: [{effects_words(effect.effects, voice)}]"


@effect_words.register
def _(effect: e.Each, voice: Voice) -> str:
    inner = voice.calling(**{"target": "that creature", "first target": voice.who("target")})
    return (
        f"for {creatures_words(effect.creatures, voice)}: [{effects_words(effect.effects, inner)}]"
    )


@effect_words.register
def _(effect: e.May, voice: Voice) -> str:
    cost = f" (action: {effect.action})" if effect.action else ""
    return f"if {voice.does(effect.who, 'wish')}{cost}: [{effects_words(effect.effects, voice)}]"


@effect_words.register
def _(effect: e.Choice, voice: Voice) -> str:
    branches = (f"{name}: [{effects_words(then, voice)}]" for name, then in effect.branches)
    return f"{voice.does(effect.who, 'choose')} {listed(branches, 'or')}"


@effect_words.register
def _(effect: e.Aim, voice: Voice) -> str:
    return "you then choose the targets"


@effect_words.register
def _(effect: e.Attack, voice: Voice) -> str:
    abilities = listed(map(titled, filter(None, (effect.ability, *effect.or_abilities))), "or")
    base = abilities or "level" * effect.adds_level
    bonus = f"{effect.bonus:+}" if effect.bonus or not base else ""
    roll = " ".join(filter(None, (base, bonus, "vs.", titled(effect.defense))))
    if effect.or_defense:
        roll += f" or {titled(effect.or_defense)}, whichever is higher"
    kind = f"secondary attack on {voice.who('target')}" if effect.secondary else "attack"
    return f"{kind}, {roll}" + _outcomes(voice, Hit=effect.hit, Miss=effect.miss)


@effect_words.register
def _(effect: e.Check, voice: Voice) -> str:
    roll = f"you check {titled(effect.skill)} against DC {amount_words(effect.dc)}"
    return roll + _outcomes(voice, Success=effect.success, Failure=effect.failure)


@effect_words.register
def _(effect: e.Save, voice: Voice) -> str:
    bonus = f" at {signed(effect.bonus)}" if effect.bonus != Amount() else ""
    save = voice.does(effect.who, f"{'pass' if effect.automatic else 'make'} a saving throw")
    save += {"each": " against each effect", "trigger": " against the trigger"}.get(
        effect.against_what, ""
    )
    return save + bonus + _part("and on a failure", effect.failure, voice)


@effect_words.register
def _(effect: e.Reroll, voice: Voice) -> str:
    return f"the triggering {effect.roll} roll is made again, and the new roll stands"


@effect_words.register
def _(effect: e.Negate, voice: Voice) -> str:
    if effect.how == "less damage":
        return f"the triggering damage is reduced by {amount_words(effect.amount)}"
    return _NEGATIONS[effect.how]


@effect_words.register
def _(effect: e.Redirect, voice: Voice) -> str:
    return f"the triggering attack is made on {voice.who(effect.who)} instead"


@effect_words.register
def _(effect: e.Damage, voice: Voice) -> str:
    words = f"{amount_words(effect.amount)} {typed(effect.types)}"
    for extra in effect.extras:
        more = f"{amount_words(extra.amount)} {typed(extra.types)}"
        when = f" if {test_words(extra.when, voice)}" if extra.when else ""
        words += f", or instead {more}{when}" if extra.instead else f", plus {more}{when}"
    return f"{voice.does(effect.who, 'take')} {'half of ' * effect.half}{words}"


@effect_words.register
def _(effect: e.Heal, voice: Voice) -> str:
    amount = amount_words(effect.amount)
    if effect.how == "surge":
        more = f" and {amount} more hit points" if effect.amount != Amount() else ""
        return voice.does(effect.who, "spend a healing surge, regaining its value") + more
    if effect.how == "set":
        return f"{voice.does(effect.who, 'have')} exactly {amount} hit points"
    if effect.how == "temporary":
        return f"{voice.does(effect.who, 'gain')} {amount} temporary hit points"
    return f"{voice.does(effect.who, 'regain')} {amount} hit points"


@effect_words.register
def _(effect: e.LoseSurges, voice: Voice) -> str:
    return (
        f"{voice.does(effect.who, 'lose')} {effect.count} healing surge{'s' * (effect.count > 1)}"
    )


@effect_words.register
def _(effect: e.Slay, voice: Voice) -> str:
    return voice.does(effect.who, "die" if effect.outright else "drop to 0 hit points")


@effect_words.register
def _(effect: e.Count, voice: Voice) -> str:
    verb = "gain" if effect.change is not None and effect.change >= 0 else "lose"
    count = "all" if effect.change is None else abs(effect.change)
    return f"{voice.does(effect.who, verb)} {count} {effect.name}"


@effect_words.register
def _(effect: e.Impose, voice: Voice) -> str:
    endings = [x for x in effect.states if isinstance(x, s.Watch) and x.effects == (e.Dispel(),)]
    states = [state for state in effect.states if state not in endings]
    who = voice.who(effect.who)
    words = f"{who} {listed(_borne(state, voice, who == 'you') for state in states)}"
    held = all(getattr(state, "name", "") in ("grabbed", "swallowed") for state in states)
    if effect.states != _UNTIMED:
        until = duration_words(effect.until, voice.calling(candidate=who))
        words += " until it escapes" if held and effect.until == s.Duration() else f" {until}"
    for ending in endings:
        words += f", or until {triggers_words(ending.triggers, voice)}"
    instead = ", in its place" * effect.replaced_on_failure
    for label, then in (
        ("Aftereffect", effect.aftereffect),
        (f"First failed save{instead}", effect.first_failed_save),
        ("Second failed save", effect.second_failed_save),
        ("Each failed save", effect.each_failed_save),
    ):
        words += "." * bool(then) + _part(label, then, voice)
    return words


@effect_words.register
def _(effect: e.Cure, voice: Voice) -> str:
    return f"{voice.does(effect.who, 'be')} no longer {listed(effect.conditions, 'or')}"


@effect_words.register
def _(effect: e.Worsen, voice: Voice) -> str:
    return f"{voice.whose(effect.who)} ongoing {typed(effect.types)} rises by {effect.amount}"


@effect_words.register
def _(effect: e.Dispel, voice: Voice) -> str:
    return "this can no longer be sustained" if effect.sustaining else "this effect ends"


@effect_words.register
def _(effect: e.Zone, voice: Voice) -> str:
    zone = f"the area is a zone{' of difficult terrain' * effect.difficult}"
    states = f", with: {states_words(effect.states, voice)}" if effect.states else ""
    return f"{zone} {duration_words(effect.until, voice)}{states}"


@effect_words.register
def _(effect: e.Conjure, voice: Voice) -> str:
    return f"you conjure a {effect.name} in range {duration_words(effect.until, voice)}"


@effect_words.register
def _(effect: e.MoveConjuration, voice: Voice) -> str:
    return f"you can move the {effect.name} up to {voice.distance(effect.squares)}"


@effect_words.register
def _(effect: e.Summon, voice: Voice) -> str:
    if effect.own_turn:
        return f"a {listed(effect.names, 'or')} joins the fight beside you"
    return f"you summon a {listed(effect.names, 'or')} {duration_words(effect.until, voice)}"


@effect_words.register
def _(effect: e.Move, voice: Voice) -> str:
    verb = "move" if effect.mode == "walk" else effect.mode
    words = voice.does(effect.who, f"can {verb}" if effect.optional else verb)
    by = voice.who(effect.by)
    manners = {
        f"into the space that {by} left": effect.ends == "vacated",
        f"ending within {voice.length(effect.within)} of {by}": effect.ends == "adjacent",
        f"ending nearer to {by}": effect.ends == "nearer",
        f"ending farther from {by}": effect.ends == "farther",
        "without provoking": not effect.provokes,
        "without provoking the creature attacked": effect.spares,
        "dragging the target": effect.drags,
        f"through {effect.through}": bool(effect.through),
    }
    words = ", ".join(
        [f"{words} up to {voice.distance(effect.squares)}", *(x for x in manners if manners[x])]
    )
    words += _part("and on entering each enemy's space", effect.tramples, voice)
    return words + _part("and at one point on the way", effect.midway, voice)


@effect_words.register
def _(effect: e.Force, voice: Voice) -> str:
    ends = {
        "adjacent": ", to a square adjacent to you",
        "vacated": ", into the space that you left",
    }
    moved = f"you {effect.mode} {voice.who(effect.who)} up to {voice.distance(effect.squares)}"
    return moved + ends.get(effect.ends, "")


@effect_words.register
def _(effect: e.Swap, voice: Voice) -> str:
    return f"{voice.does(effect.who, 'change')} places with {voice.who(effect.other)}"


@effect_words.register
def _(effect: e.Charge, voice: Voice) -> str:
    least = f" and at least {voice.length(effect.least)}" if effect.least else ""
    place = ", ending adjacent to it" * effect.adjacent
    attack = f"[{effects_words(effect.attack, voice)}]" if effect.attack else "a melee basic attack"
    bonus = f" at {effect.bonus:+}" if effect.bonus else ""
    return f"you move up to your speed{least} toward the target{place}, then make {attack}{bonus}"


@effect_words.register
def _(effect: e.UsePower, voice: Voice) -> str:
    own = effect.who == "user"
    power = f"a {effect.power}" if effect.power.islower() else effect.power
    words = f"{voice.does(effect.who, 'use' if own else 'can use')} {power.replace('a a', 'an a')}"
    details = {
        times(effect.times): effect.times != 1,
        f"against {voice.who(effect.against or 'target')}": effect.against is not None,
        f"on {'the same target' if effect.spread == 'same' else 'different targets'}": effect.spread
        != "any",
        f"(action: {effect.action})": not own,
        f"at {effect.bonus:+}": bool(effect.bonus),
        f"with {amount_words(effect.extra_damage)} extra damage": effect.extra_damage != Amount(),
        "(any hit is critical)": effect.critical == "on a hit",
        "(a critical hit, with no roll)": effect.critical == "automatic",
        "against a creature of your choice": effect.directed,
        "(only its healing)": effect.heals_only,
        "(damage of its bloodied value kills)": effect.slays,
    }
    words = " ".join([words, *(detail for detail in details if details[detail])])
    return words + _part("and after each", effect.after_each, voice)


@effect_words.register
def _(effect: e.ExtraAction, voice: Voice) -> str:
    return f"{voice.does(effect.who, 'gain')} an extra {effect.action} action this turn"


@effect_words.register
def _(effect: e.Recharge, voice: Voice) -> str:
    power = effect.power or f"{'every' if effect.every else 'a'} short-rest power"
    return f"{voice.does(effect.who, 'regain')} the use of {power}"


@effect_words.register
def _(effect: e.Escape, voice: Voice) -> str:
    check = f"you check {titled(effect.skill)} to escape the grab"
    return check + _outcomes(voice, Success=effect.success)


@effect_words.register
def _(effect: e.Deed, voice: Voice) -> str:
    return _DEEDS[effect.kind]

"""Effects in words.

Semicolons part the clauses, and a condition reaches no further than the next one. Square brackets
hold several clauses that belong to what stands before them.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from bloodied.cards.reading.criteria import creatures_words, test_words
from bloodied.cards.reading.deeds import CLAUSES, move_words, save_words, use_words
from bloodied.cards.reading.occasions import duration_words, triggers_words
from bloodied.cards.reading.states import state_said
from bloodied.cards.reading.terms import (
    Voice,
    action_words,
    agreeing,
    amount_words,
    bonus_words,
    listed,
)
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.english import titled, with_article
from bloodied.model.power import Power
from bloodied.model.words import Role

_ENDS = ((e.Dispel(),), (e.Dispel(alone=True),))
_HOLDS_EFFECTS = (s.React, s.Grants, s.Radiate, s.Terrain, s.Clue)
_VERBS = ("can", "make", "use", "spend", "regain", "gain", "push", "pull", "slide", "swap", "stand")
_ONE_CLAUSE = (e.Damage, e.Heal, e.LoseSurges, e.Slay, e.ChangeCounter, e.Cure, e.Force, e.Swap)


def effects_words(effects: e.Effects, voice: Voice) -> str:
    return "; ".join(_clauses(effects, voice)) or "nothing happens"


def _clauses(effects: e.Effects, voice: Voice) -> list[str]:
    """Two short clauses with one subject become one: "it takes 5 damage and is dazed"."""
    clauses: list[str] = []
    open_to = None
    for effect in effects:
        words = _effect(effect, voice)
        lead = f"{voice.who(getattr(effect, 'who', 'user'))} "
        if lead == open_to and words.startswith(lead) and not isinstance(effect, e.May | e.Choice):
            rest = words.removeprefix(lead)
            is_more = " takes " in f" {clauses[-1]}" and rest.startswith("takes ongoing")
            clauses[-1] += " and " + (rest.removeprefix("takes ") if is_more else rest)
            open_to = None
        else:
            clauses.append(words)
            open_to = lead if isinstance(effect, _ONE_CLAUSE) and words.startswith(lead) else None
    return clauses


def _nested(effects: e.Effects, voice: Voice) -> str:
    words = effects_words(effects, voice)
    return f"[{words}]" if _has_parts(words) else words


def _has_parts(words: str) -> bool:
    """Whether there is a semicolon outside all brackets."""
    return any(
        words.count("[", 0, x.start()) == words.count("]", 0, x.start())
        for x in re.finditer("; ", words)
    )


def _riders(voice: Voice, riders: Mapping[str, e.Effects]) -> str:
    told = (f" [{label}: {effects_words(then, voice)}]" for label, then in riders.items() if then)
    return "".join(told)


def roll_words(attack: e.Attack) -> str:
    abilities = listed(map(titled, filter(None, (attack.ability, *attack.or_abilities))), "or")
    base = abilities or "your level" * attack.adds_level
    bonus = f"{attack.bonus:+}" if attack.bonus or not base else ""
    roll = " ".join(filter(None, (base, bonus, "vs.", titled(attack.defense))))
    if attack.or_defense:
        roll += f" or {titled(attack.or_defense)}, whichever is higher"
    hands = {"": "", "off": " with the off-hand weapon", "each": " with each weapon in turn"}
    return roll + hands[attack.hand]


def _effect(effect: e.Effect, voice: Voice) -> str:
    return (CLAUSES.get(type(effect)) or _HOLDERS[type(effect)])(effect, voice)


def _if(effect: e.If, voice: Voice) -> str:
    words = f"if {test_words(effect.test, voice)}, {_nested(effect.then, voice)}"
    if not effect.otherwise:
        return words
    is_chain = len(effect.otherwise) == 1 and isinstance(effect.otherwise[0], e.If)
    other = (effects_words if is_chain else _nested)(effect.otherwise, voice)
    return f"{words}; otherwise {other}"


def _each(effect: e.Each, voice: Voice) -> str:
    only = effect.creatures.only if not effect.creatures.tests else None
    name = voice.who(only) if only else "that creature"
    inner = voice.calling(**{"target": name, "first target": voice.who("target")})
    if only:
        return _nested(effect.effects, inner)
    who, words = creatures_words(effect.creatures, voice), _nested(effect.effects, inner)
    if words.count("that creature") == 1 and "[" not in words and not words.startswith("if "):
        is_subject = words.startswith("that creature ") and effect.creatures.count < 2
        if is_subject or words.endswith("that creature"):
            return words.replace("that creature", who)
    return f"for {who.replace('up to', 'each of up to', 1)}, {words}"


def _for_targets(effect: e.ForTargets, voice: Voice) -> str:
    words = _nested(effect.effects, voice)
    if words.startswith("the target ") and words.count("the target") == 1:
        return "each" + words.removeprefix("the")
    return f"for each target, {words}"


def _may(effect: e.May, voice: Voice) -> str:
    who, words = voice.who(effect.who), _nested(effect.effects, voice)
    cost = f" as {action_words(effect.action)}" if effect.action else ""
    verb, _, rest = words.removeprefix(f"{who} ").partition(" ")
    if len(effect.effects) == 1 and words.startswith(f"{who} ") and "[" not in words:
        base = next((x for x in _VERBS if verb in (x, agreeing(x, False))), None)
        if base is not None:
            rest = rest.removesuffix(" as a free action") if cost else rest
            return f"{who} can {base} {rest}{cost}".replace("can can ", "can ", 1)
    wish = f"spend {action_words(effect.action)}" if effect.action else "wish"
    return f"if {voice.does(effect.who, wish)}, {words}"


def _choice(effect: e.Choice, voice: Voice) -> str:
    branches = (f"[{name}: {effects_words(then, voice)}]" for name, then in effect.branches)
    return f"{voice.does(effect.who, 'choose')} {' or '.join(branches)}"


def _table(effect: e.Table, voice: Voice) -> str:
    rows, least = [], 1
    for most, row in effect.rows:
        faces = f"{least} to " * (least < most) + str(most)
        rows.append(f"[{faces}: {effects_words(row, voice) or 'nothing'}]")
        least = most + 1
    return f"you roll {amount_words(effect.roll)} {' '.join(rows)}"


def _attack(effect: e.Attack, voice: Voice) -> str:
    whom = voice.whom("target") if effect.secondary else "the target"
    outcomes = _riders(voice, {"hit": effect.hit, "miss": effect.miss})
    kind = "a secondary attack" if effect.secondary else "an attack"
    return f"you make {kind} against {whom}, {roll_words(effect)}{outcomes}"


def _check(effect: e.Check, voice: Voice) -> str:
    roll = (
        f"you make {with_article(titled(effect.skill))} check against DC {amount_words(effect.dc)}"
    )
    return roll + _riders(voice, {"success": effect.success, "failure": effect.failure})


def _foil(effect: e.Foil, voice: Voice) -> str:
    does = {
        "disables": "the trap is disabled",
        "disables a square": "one of the trap's squares beside you is disabled",
        "delays": "the trap loses its next turn",
        "suspends": f"the trap does not attack {duration_words(effect.until, voice)}",
        "evades": "you do not set the trap off this turn",
        "": "",
    }
    success = does[effect.does] or effects_words(effect.success, voice)
    failure = [effects_words(effect.failure, voice)] if effect.failure else []
    failure += [f"the trap uses {effect.springs} on you"] * bool(effect.springs)
    failure += ["this cannot be tried again"] * bool(effect.failures)
    won = f"success {effect.successes}" if effect.successes > 1 else "a success"
    lost = f"failure {effect.failures}" if effect.failures else "a failure"
    lost += f" by {effect.margin} or more" * (effect.margin > 1)
    check = f"you make {with_article(titled(effect.skill))} check against DC {effect.dc}"
    return f"{check}; on {won}, {success}" + (f"; on {lost}, {listed(failure)}" if failure else "")


def _escape(effect: e.Escape, voice: Voice) -> str:
    check = f"you make {with_article(titled(effect.skill))} check to escape the grab"
    return check + _riders(voice, {"success": effect.success})


def _move(effect: e.Move, voice: Voice) -> str:
    near = (
        "passed adjacent" if effect.passes == 1 else f"passed within {voice.length(effect.passes)}"
    )
    met = f"that is {near}" if effect.passes else "whose space is entered"
    is_anyone = effect.meets == c.Creatures("enemy")
    whom = "" if is_anyone else f", against {creatures_words(effect.meets, voice)}"
    on_the_way = {
        f"for {creatures_words(effect.meets, voice)} {met}": effect.tramples,
        f"at one point on the way{whom}": effect.midway,
    }
    return move_words(effect, voice) + _riders(voice, on_the_way)


def _charge(effect: e.Charge, voice: Voice) -> str:
    least = f" (at least {voice.length(effect.least)})" if effect.least else ""
    way = "to a square adjacent to" if effect.adjacent else "toward"
    bonus = f" with {bonus_words(Amount(effect.bonus))}" if effect.bonus else ""
    attack = _nested(effect.attack, voice) if effect.attack else "make a melee basic attack"
    return f"you move up to your speed{least} {way} the target, then {attack}{bonus}"


def _repeat(effect: e.Repeat, voice: Voice) -> str:
    aim = "on those now in the same area" if effect.same_area else "aiming the power anew"
    return f"{aim}, {_nested(effect.effects, voice)}"


def _create(effect: e.Create, voice: Voice) -> str:
    names = listed(map(with_article, effect.kinds or (effect.name,)), "or")
    if effect.own_turn:
        where = (
            f"within {voice.length(effect.within)} of you" if effect.within > 1 else "beside you"
        )
        many = f" ({effect.count} of them)" * (effect.count > 1)
        return f"{names}{many} joins the fight {where if effect.within else 'within range'}"
    area = f"a burst {effect.within} round {voice.whom(effect.of)}" if effect.of else "the area"
    ground = [x for x in effect.states if isinstance(x, s.Terrain) and not x.creatures]
    made = {
        "area": f"{area} is a zone"
        + f" of {listed(x.kind for x in ground)} terrain" * bool(ground),
        "square": f"you conjure {names} within range",
        "creature": f"you summon {names}",
    }[effect.body]
    states = tuple(state for state in effect.states if state not in ground)
    rules = standing_words(states, "user", replace(voice, area="the zone"))
    return f"{made} {duration_words(effect.until, voice)}" + f" [{rules}]" * bool(rules)


def _impose(effect: e.Impose, voice: Voice) -> str:
    if effect.states == (s.Condition("prone"),):
        return voice.does(effect.who, "fall prone")
    endings = [x for x in effect.states if isinstance(x, s.React) and x.effects in _ENDS]
    states = tuple(state for state in effect.states if state not in endings)
    if any(isinstance(state, s.Aura) for state in states):
        voice = replace(voice, area="the aura")
    until = _until(effect, [*effect.until.until, *(x for y in endings for x in y.on)], voice)
    rules = tuple(state for state in states if isinstance(state, _HOLDS_EFFECTS))
    plain = standing_words(tuple(x for x in states if x not in rules), effect.who, voice)
    if states == (s.Token("pending"),):
        return f"{until.replace('until', 'at', 1)}, {_nested(effect.aftereffect, voice)}"
    if effect.until.part_of == "form" and not any(isinstance(x, s.Token) for x in states):
        until += " (as a form, which ends any other)"
    by = f" by {voice.whom(effect.by)}" if effect.by else ""
    words = f"{plain}{by} {until}".strip()
    if rules:
        held = standing_words(rules, effect.who, voice)
        if effect.until.save:
            until = f"until {voice.does(effect.who, 'save')} {until}".replace(" (save ends)", "")
        alone = f"{until}, {f'[{held}]' if _has_parts(held) else held}" if until else held
        words = f"{words} [meanwhile, {held}]" if plain else alone
    riders = {
        "aftereffect": effect.aftereffect,
        "first failed save" + ", instead" * effect.replaced_on_failure: effect.first_failed_save,
        "second failed save": effect.second_failed_save,
        "each failed save": effect.each_failed_save,
    }
    return words + _riders(voice, riders)


def _until(effect: e.Impose, endings: list[c.Trigger], voice: Voice) -> str:
    it = "you" if voice.who(effect.who) == "you" else "it"
    bearer = voice.calling(candidate=it, bearer=it)
    until = duration_words(effect.until, bearer)
    if effect.until.word == "encounter" and effect.until.so_long_as is None:
        names = {getattr(state, "name", "") for state in effect.states}
        if names <= {"grabbed", "swallowed"} or s.HELD_FAST in names:
            return f"until {bearer.does('candidate', 'escape')}"
        is_spent = all(getattr(state, "limit", "") == "once" for state in effect.states)
        until = "" if endings or is_spent else until
    count = sum(not isinstance(state, _HOLDS_EFFECTS) for state in effect.states)
    if effect.until.save and count > 1:
        until = until.replace("save ends", "save ends both" if count == 2 else "save ends all")
    return " or ".join(
        filter(None, (until, f"until {triggers_words(endings, voice)}" * bool(endings)))
    )


def standing_words(states: tuple[s.State, ...], bearer: str, voice: Voice) -> str:
    """States as whole clauses."""
    rules = [rule_words(x, bearer, voice) for x in states if isinstance(x, _HOLDS_EFFECTS)]
    plain = [state for state in states if not isinstance(state, _HOLDS_EFFECTS)]
    return "; ".join([_borne(voice.who(bearer), plain, voice)] * bool(plain) + rules)


def _borne(who: str, states: Sequence[s.State], voice: Voice) -> str:
    parts, last = [], ""
    for state in states:
        verb, words = state_said(state, voice)
        parts.append(words if verb == last else f"{agreeing(verb, who == 'you')} {words}")
        last = verb
    is_short = all(" " not in part for part in parts[1:])
    return f"{who} {listed(parts) if is_short else ' and '.join(parts)}"


def rule_words(state: s.State, bearer: str, voice: Voice) -> str:
    """A whole clause if it holds effects or speaks of other creatures; otherwise its name."""
    match state:
        case s.React(triggers, effects, limit, timing):
            once, early = limit == "once", timing == "before"
            limits = [f"once a {limit}"] * bool(limit and not once) + ["as an interrupt"] * early
            when = f"{'the first time' if once else 'whenever'} {triggers_words(triggers, voice)}"
            return f"{when}{f' ({listed(limits)})' * bool(limits)}, {_nested(effects, voice)}"

        case s.Grants(Power(action=action, effects=effects) as way) if action:
            if way.range.source:
                reach = voice.length(way.range.squares or way.range.size)
                whom = creatures_words(way.targets, voice) if way.targets else "the area"
                aim = f"on {whom} within {reach} of {voice.who(way.range.source)}"
                return f"as {action_words(action)}, {aim}, {_nested(effects, voice)}"
            if effects == (e.Dispel(),):
                return f"{voice.who(bearer)} can end this as {action_words(action)}"
            words = _may(e.May(cast(Role, bearer), effects, action), voice)
            return re.sub("^if ", "whenever ", words)
        case s.Radiate(creatures, states):
            inner = voice.calling(candidate="it")
            if creatures.only:
                who = voice.who(creatures.only)
                test = test_words(c.AllOf(creatures.tests), voice.calling(candidate=who))
                return f"while {test}, " * bool(test) + _borne(who, states, inner)
            return _borne(creatures_words(creatures, voice), states, inner)
        case s.Clue(skill, dc):
            return f"{titled(skill)} of DC {dc} finds it" if dc else "it is in plain sight"
        case s.Terrain(kind, creatures):
            whom = f" for {creatures_words(creatures, voice)}" if creatures else ""
            return f"{voice.area} is {kind} terrain{whom}"
    verb, words = state_said(state, voice)
    doing = {"grant": "granting", "deal": "dealing", "allow": "allowing"}
    return f"{doing.get(verb, '')} {words}".strip()


_HOLDERS: dict[type[e.Effect], Callable[[Any, Voice], str]] = {
    e.If: _if,
    e.ForTargets: _for_targets,
    e.Each: _each,
    e.May: _may,
    e.Choice: _choice,
    e.Table: _table,
    e.Attack: _attack,
    e.Check: _check,
    e.Foil: _foil,
    e.Escape: _escape,
    e.Save: lambda x, v: (
        save_words(x, v) + _riders(v, {"success": x.success, "failure": x.failure})
    ),
    e.Move: _move,
    e.Charge: _charge,
    e.UsePower: lambda x, v: use_words(x, v) + _riders(v, {"after each": x.after_each}),
    e.Repeat: _repeat,
    e.Create: _create,
    e.Impose: _impose,
}

"""A finished outline to the model's effects. What the referee could not carry out is `Unclear`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, cast

from bloodied.cards.meaning import checking, tidying
from bloodied.cards.meaning.outline import GRANTED, HELD, REACTION, SUSTAIN, Act, Call, Spot
from bloodied.cards.meaning.roles import as_candidate, has, is_variable, negated, recast
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.standing import States, conditional, is_of_a_roll, of_a_zone
from bloodied.cards.meaning.stock import PRONE
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.criteria import Creatures
from bloodied.model.words import CHOSEN_TYPE, FIRST_TARGET, Name, Role

Roles = Mapping[Role, Role]
PRIMARY = Name("#primary")  # in a further attack, the target of the first
_LOST = Name("#lost")


class _Done(NamedTuple):
    effect: e.Effect
    bond: tuple[int, Role] | None = None


def is_further(roll: Act) -> bool:
    """Whether one of a card's rolls is a secondary attack, or its choice of targets."""
    return getattr(roll.effect, "secondary", True)


@contextmanager
def _blaming(act: Act) -> Iterator[None]:
    try:
        yield
    except Unclear as fault:
        fault.sentence = act.sentence if fault.sentence is None else fault.sentence
        raise


class Lowering:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._outline = scene, scene.outline
        self._calls: list[int] = []  # the attacks that are being written out

    def effects(self, spot: Spot, roles: Roles | None = None) -> e.Effects:
        found = self._at(spot, roles or {PRIMARY: "target"})
        return tidying.with_leave_first(tuple(done.effect for done in found))

    def _at(self, spot: Spot, roles: Roles) -> list[_Done]:
        result: list[_Done] = []
        for act in self._outline.at(spot):
            with _blaming(act):
                for done in self._lowered(act, roles):
                    bonds = [x.bond for x in result]
                    if done.bond and done.bond in bonds:
                        first = result[place := bonds.index(done.bond)]
                        result[place] = _Done(tidying.as_one(first.effect, done.effect), done.bond)
                    else:
                        result.append(done)
        return result

    def _lowered(self, act: Act, roles: Roles) -> list[_Done]:
        effect = act.effect
        if isinstance(effect, Call):
            return [_Done(x) for x in self._called(act, effect, roles)]
        if isinstance(effect, e.If) and not effect.then:
            return self._if(act, effect, roles)
        if isinstance(effect, e.Each) and not effect.effects:
            return self._each(act, effect, roles)
        if isinstance(effect, e.Impose | e.Create):
            lasting = self._lasting(act, effect, roles)
            bond = (act.bond, lasting.who) if act.bond and isinstance(lasting, e.Impose) else None
            return [_Done(lasting, bond)]
        effect = self._own(act, roles)
        slots = {child.spot.slot for child in self._outline.children(act)}
        inner = {slot: self.effects(Spot(act.number, slot), roles) for slot in slots}
        if isinstance(effect, e.Choice | e.Table) and slots:
            field = "branches" if isinstance(effect, e.Choice) else "rows"
            parts = ((x[0], inner.get(str(n), ())) for n, x in enumerate(getattr(effect, field)))
            effect = replace(cast(Any, effect), **{field: tuple(parts)})
        else:
            effect = replace(cast(Any, effect), **inner)
        return [_Done(x) for x in tidying.simplified(effect)]

    def _own(self, act: Act, roles: Roles) -> Any:
        """Its effect, without what it holds, in the referee's roles."""
        effect = recast(act.effect, roles)
        checking.check(self._scene, act, effect)
        return effect

    def _if(self, act: Act, effect: e.If, roles: Roles) -> list[_Done]:
        then, otherwise = (self._at(Spot(act.number, x), roles) for x in ("then", "otherwise"))
        if not (then or otherwise):
            return []
        test = recast(effect.test, roles)
        if act.throughout:
            cases = [(test, x) for x in then] + [(negated(test), x) for x in otherwise]
            return [_Done(tidying.only_while(case, x.effect), x.bond) for case, x in cases]
        self._own(act, roles)
        bonds = {done.bond for done in then + otherwise}
        if not then:
            test, then, otherwise = negated(test), otherwise, []
        branch = e.If(test, tuple(x.effect for x in then), tuple(x.effect for x in otherwise))
        return [_Done(branch, bonds.pop() if len(bonds) == 1 else None)]

    def _each(self, act: Act, effect: e.Each, roles: Roles) -> list[_Done]:
        """Inside an `Each`, the referee calls its creature the target."""
        spot = Spot(act.number, "effects")
        is_named = act.variable in self._scene.mentions(act)
        attacks = has(self._outline.effects(act), Call, e.Attack)
        if act.spare and not is_named:
            return self._at(spot, roles)
        if not (is_named or attacks):
            raise Unclear
        inner = dict(roles)
        if is_named:
            outward: dict[Role, Role] = {"target": FIRST_TARGET, FIRST_TARGET: _LOST}
            inner = {
                role: outward.get(now, now) for role, now in {"target": "target", **roles}.items()
            }
            inner[act.variable] = "target"
        elif attacks and roles.get(PRIMARY) == "target":
            inner[PRIMARY] = FIRST_TARGET
        if not (effects := self.effects(spot, inner)):
            raise Unclear
        each = replace(self._own(act, roles), effects=effects)
        if not each.creatures.count and any(isinstance(x, e.Swap | e.Redirect) for x in effects):
            each = replace(each, creatures=replace(each.creatures, count=1))  # "with any ally"
        return [_Done(x) for x in tidying.simplified(each)]

    def _lasting(self, act: Act, effect: e.Impose | e.Create, roles: Roles) -> e.Impose | e.Create:
        lasting: e.Impose | e.Create = self._own(act, roles)
        states = lasting.states
        for slot in dict.fromkeys(child.spot.slot for child in self._outline.children(act)):
            spot = Spot(act.number, slot)
            if slot == HELD:
                held = self._states(spot, "user", roles)
                states = of_a_zone(states, held) if e.creates(effect, "area") else states + held
            elif slot in (REACTION, GRANTED):
                states = tidying.filled(states, self.effects(spot, roles))
            else:  # what follows an effect is said of its bearer
                bearer: Role = getattr(effect, "who", "target")
                inner: Roles = roles if bearer == "user" else {**roles, bearer: "target"}
                lasting = replace(lasting, **cast(Any, {slot: self.effects(spot, inner)}))
        if any(isinstance(x, s.React) and not x.effects for x in states):
            raise Unclear
        until = lasting.until
        is_fixed = until.so_long_as == s.WHILE_HELD.so_long_as or has(until.so_long_as, Creatures)
        if isinstance(lasting, e.Impose) and not is_fixed:
            until = replace(until, so_long_as=recast(until.so_long_as, {lasting.who: "candidate"}))
        return replace(lasting, states=states, until=until)

    def _states(self, spot: Spot, bearer: Role, roles: Roles) -> States:
        """The states that say the same as effects with no duration."""
        states: States = ()
        for act in self._outline.at(spot):
            with _blaming(act):
                states += self._standing(act, bearer, roles)
        return states

    def _standing(self, act: Act, bearer: Role, roles: Roles) -> States:
        match act.effect:
            case e.Impose(who) as effect if who == bearer and act.waits:
                if is_variable(who):  # inside a filter, "candidate" is someone else
                    effect = replace(effect, states=as_candidate(effect.states, who))
                states = self._lasting(replace(act, effect=effect), effect, roles).states
                is_a_blank = any(
                    isinstance(x, s.Modifier) and x.guards and CHOSEN_TYPE in x.words
                    for x in states
                )
                if PRONE in states or any(isinstance(x, s.Ongoing) for x in states) or is_a_blank:
                    raise Unclear
                return states
            case e.If(test, ()):
                test = recast(test, {**roles, "target": "opponent"})
                cases = (("then", test), ("otherwise", negated(test)))
                return sum(
                    (
                        conditional(x, self._states(Spot(act.number, slot), bearer, roles))
                        for slot, x in cases
                    ),
                    (),
                )
            case e.May(who, (), None) if who == bearer:  # "can score a critical hit on a 19"
                return self._states(Spot(act.number, "effects"), bearer, roles)
            case e.Each() if act.spare and act.variable not in self._scene.mentions(act):
                return self._states(Spot(act.number, "effects"), bearer, roles)
            case e.Each(some, ()) if not some.count and bearer == "user":
                return tuple(self._radiated(act, roles))
        raise Unclear

    def _radiated(self, act: Act, roles: Roles) -> Iterator[s.Radiate]:
        """ "Enemies take -2 while in the aura" is said of the enemies that are."""
        who, outline = act.variable, self._outline
        inner: Roles = {**roles, who: "candidate"}
        found: list[tuple[tuple[Any, ...], States]] = []
        for child in outline.children(act):
            tests: tuple[Any, ...] = ()
            parts = [child]
            while len(parts) == 1 and isinstance(asks := parts[0].effect, e.If):
                if is_of_a_roll(asks.test) or outline.at(Spot(parts[0].number, "otherwise")):
                    break
                tests, parts = (*tests, asks.test), outline.children(parts[0])
            found.append((tests, sum((self._standing(x, who, inner) for x in parts), ())))
        some = self._own(act, roles).creatures
        for tests, group in groupby(found, lambda x: x[0]):
            states = sum((x[1] for x in group), ())
            if any(isinstance(x, s.React | s.Grants | s.Radiate) for x in states):
                raise Unclear
            own = recast(as_candidate(tests, who), roles)
            yield s.Radiate(replace(some, tests=some.tests + own), states)

    def roll_for(self, call: Act) -> Act:
        """The attack that a sentence calls for. In a Hit line, "the following" is the next."""
        rolls, which = self._scene.rolls, getattr(call.effect, "which", "")
        holders = {holder.number for holder in self._outline.around(call.spot)}
        onward = max((n + 1 for n, number in enumerate(rolls) if number in holders), default=0)
        place = {"again": 0, "own": onward if len(rolls) > 1 else 0}.get(which, onward or 1)
        if len(rolls) == 1 and is_further(self._outline[rolls[0]]) and not onward:
            place = 0  # its first attack is another power's
        if place >= len(rolls):
            raise Unclear(call.sentence)
        return self._outline[rolls[place]]

    def _called(self, act: Act, call: Call, roles: Roles) -> e.Effects:
        """The attack that a sentence calls for, on whoever is the target there."""
        scene, outline = self._scene, self._outline
        holders, roll = outline.around(act.spot), self.roll_for(act)
        place = scene.rolls.index(roll.number)
        if roll.number in self._calls:
            if call.which != "again":
                raise Unclear
            return ()  # a repeated attack is not repeated again
        is_placed = roles.get("target") is not None
        self._calls.append(roll.number)
        inner: Roles = {PRIMARY: roles.get("target", "target")}
        effects = tuple(done.effect for done in self._lowered(roll, inner))
        self._calls.pop()
        if is_placed and isinstance(roll.effect, e.Each) and effects:
            effects = cast(e.Each, effects[0]).effects
        is_nested = any(
            isinstance(x.effect, e.Each | e.Move | e.Impose | e.Create) for x in holders
        )
        if outline.home(act.spot) == SUSTAIN and call.aim != "same target" and not is_nested:
            targets = scene.power.targets
            if scene.power.range.shape and not (targets and targets.count == 1):
                return (e.Repeat(effects, scene.power.range.origin == "area"),)
        if call.aim == "same area":
            raise Unclear
        if place or is_nested or call.which == "again":
            return tuple(
                replace(x, secondary=True) if isinstance(x, e.Attack) else x for x in effects
            )
        return effects

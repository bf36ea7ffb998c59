"""What a creature can do under a ruleset: its own powers and the ruleset's, found by name."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, Literal

from bloodied.model import effects as e
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.creature import Creature
from bloodied.model.criteria import HandFree, InReach, Within
from bloodied.model.effects import KINDS_OF_POWER
from bloodied.model.encounter import COUNTERMEASURE, Thing
from bloodied.model.forms import first_form, forms_needed, with_forms_judged
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import UNLIMITED, Card, Line, Power, Range
from bloodied.model.ruleset import Ruleset
from bloodied.model.states import Grants, Token
from bloodied.model.words import feature_name, folded, standard_words

# An action that a lasting effect gives, with the power that made the effect.
Granted = tuple[Power, Grants]

_GAITS: Final[tuple[Literal["fly", "burrow", "teleport"], ...]] = ("fly", "burrow", "teleport")


class Repertoire:
    """Every entry is one way to use a power: a power with options has one for each."""

    def __init__(
        self,
        creature: Creature,
        rules: Ruleset,
        granted: tuple[Granted, ...] = (),
        threatening: bool = False,
        objects: tuple[Thing, ...] = (),
    ) -> None:
        self._creature, self._rules = creature, rules
        self._variants: dict[tuple[tuple[int, ...], bool], Repertoire] = {}
        self._plain = self
        self._needs_a_hand: bool | None = None
        self.keywords = {word for power in creature.powers for word in power.keywords}
        words = folded(creature.name).split()
        self.sorts = {creature.kind, creature.rank, *creature.tags, *words}  # all that it "is"
        self.sorts |= {word.removesuffix("s") for word in words}
        self.traits = [power for power in creature.powers if power.action is None]
        self.sorts |= {x.name for t in self.traits for x in t.states if isinstance(x, Token)}
        self.features = {feature_name(trait.name) for trait in self.traits}
        own = [power for power in creature.powers if power.action is not None]
        own = own if creature.kind == "hero" else with_forms_judged(own)
        self.first_form = None if creature.kind == "hero" else first_form(own)
        general = [] if creature.kind == "vehicle" else [p for p in rules.actions if p.action]
        self.traits += [power for power in rules.actions if power.action is None]
        if threatening:
            general = [_with_reach(p) if _answers_with_attack(p) else p for p in general]
        general += [_moving(gait, creature) for gait in _GAITS if creature.speeds.get(gait)]

        self._named: dict[str, list[Power]] = {}
        for power in own:
            self._named.setdefault(folded(power.name), []).extend(power.ways)
        for name, ways in self._named.items():
            # A dagger printed twice, for melee and for throwing.
            if len({way.range.origin for way in ways}) > 1:
                self._named[name] = [replace(w, option=w.option or w.range.origin) for w in ways]
        for power in general:
            if power.basic and (shadows := self._named.get(folded(power.name))):
                shadows[:] = [replace(way, basic=way.basic | power.basic) for way in shadows]
        self.ways = [way for ways in self._named.values() for way in ways]

        for power in general:
            name = folded(power.name)
            if name in self._named:  # specific beats general
                continue
            stand_ins = [w for w in self.ways if (w.basic & power.basic) - {"charge"}]
            self._named[name] = stand_ins
            if all(map(_needs_a_form, stand_ins)):
                stand_ins += power.ways
                self.ways += power.ways

        self.granted: list[tuple[Power, Grants]] = []
        for power, grants in granted:
            self._take_grant(power, grants)

        self.objects = objects  # those that the creature is in or next to
        self.borrowed: list[tuple[Power, str]] = []  # their actions, each with its object's name
        for thing in objects:
            self._borrow(thing)

        self._as_printed = {way.name: self._named[folded(way.name)] for way in self.ways}
        # Whether any power can come back at the start of a turn.
        self.returning = any(w.usage.per == "round" or w.usage.recharge_on for w in self.ways)
        self.melee_basics = [way for way in self.ways if "melee" in way.basic]
        self.ranged_basics = [way for way in self.ways if "ranged" in way.basic]
        self.triggered = [way for way in self.ways if way.triggers or way.usage.recharge_when]
        self.opportunity_attacks = [
            way
            for way in self.triggered
            if (way.action == "opportunity" or any(way is power for power in general))
            and _answers_with_attack(way)
        ]

    def __deepcopy__(self, memo: dict[int, object]) -> Repertoire:
        return self

    def needs_a_hand(self) -> bool:
        """Whether any of its traits asks for a free hand."""
        if self._needs_a_hand is None:
            self._needs_a_hand = HandFree() in walk(tuple([x.states for x in self.traits]))
        return self._needs_a_hand

    def _take_grant(self, power: Power, grants: Grants) -> None:
        """It goes by the name of the power that gives it, and of any action that it cheapens."""
        way = granted_way(power, grants)
        self.granted.append((way, grants))
        self._named[folded(way.name)] = [*self._named.get(folded(way.name), ()), way]
        usual = [other for other in self.ways if other.action and does_the_same(other, way.effects)]
        self.ways.append(way)
        for other in usual:
            cheaper = replace(other, action=way.action)
            self._named[folded(other.name)] = [cheaper, *self._named[folded(other.name)]]
            self.ways.append(cheaper)

    def _borrow(self, thing: Thing) -> None:
        """The object's name is the option, which tells two levers' actions apart."""
        for way in [way for power in thing.offers for way in power.ways]:
            own = replace(way, option=f"{thing.name}, {way.option}" if way.option else thing.name)
            if way.option and COUNTERMEASURE in way.keywords and len(self.objects) == 1:
                own = replace(way)  # its skill is name enough
            self.borrowed.append((own, thing.name))
            self._named[folded(own.name)] = [*self._named.get(folded(own.name), ()), own]
            self.ways.append(own)

    def under(
        self, granted: tuple[Granted, ...], threatening: bool, objects: tuple[Thing, ...] = ()
    ) -> Repertoire:
        """The same creature's, with granted actions, threatening reach, and objects' actions."""
        plain = self._plain
        if not (granted or threatening or objects):
            return plain
        key = (tuple([id(grants) for _, grants in granted] + [id(x) for x in objects]), threatening)
        if key not in plain._variants:
            variant = Repertoire(self._creature, self._rules, granted, threatening, objects)
            plain._variants[key], variant._plain = variant, plain
        return plain._variants[key]

    def named(self, name: str) -> list[Power]:
        """The ways of the power with that name or a synonym of it; empty if there is none."""
        ways = self._as_printed.get(name)
        if ways is not None:
            return ways
        return self._named.get(folded(name)) or self._named.get(standard_words(name), [])

    def meant_by(self, words: str) -> list[Power]:
        """The powers that a card means by "a basic attack", "an attack" or a name."""
        if words == "melee basic attack":
            return self.melee_basics
        if words == "ranged basic attack":
            return self.ranged_basics
        if words == "basic attack":
            return self.melee_basics + self.ranged_basics
        if words == "attack":
            others = [w for w in self.ways if w.is_attack and w.action == "standard"]
            return self.melee_basics + [w for w in others if "melee" not in w.basic]
        if words in ("standard action", "move action", "minor action"):
            ways = [way for way in self.ways if f"{way.action} action" == words]
            return [w for w in ways if not (w.triggers or e.Deed("ready") in w.effects)]
        if words in KINDS_OF_POWER:
            return self._own_of_a_kind(words)
        ways = self.named(words)
        if ways or e.EITHER not in words:
            return ways
        return [way for one in words.split(e.EITHER) for way in self.meant_by(one)]

    def _own_of_a_kind(self, words: str) -> list[Power]:
        """Those on the creature's sheet that wait for no trigger."""
        names = {power.name for power in self._creature.powers}
        ways = [w for w in self.ways if w.name in names and not (w.triggers or w.manual_trigger)]
        per = KINDS_OF_POWER[words]
        return [
            w for w in ways if per in ("", w.usage.per) and (w.is_attack or "attack" not in words)
        ]


def does_the_same(way: Power, effects: e.Effects) -> bool:
    match effects:
        case (e.UsePower("user", name) as use,) if use == e.UsePower("user", name):
            return standard_words(name) == standard_words(way.name)
        case (e.Cure("user", ("prone",)),):
            return way.effects == (e.Deed("stand"),)
    return way.effects == effects and not way.triggers


def _needs_a_form(way: Power) -> bool:
    """Such a basic attack leaves its user the usual one, for when it is out of that form."""
    return bool(forms_needed(way))


def _answers_with_attack(power: Power) -> bool:
    return bool(power.triggers) and any(isinstance(x, e.UsePower) for x in power.effects)


def _with_reach(power: Power) -> Power:
    """An opportunity attack that goes as far as the attack that it makes."""

    def widen(node: Node) -> Node:
        return InReach("candidate") if node == Within("candidate", 1) else node

    return replace(power, triggers=rewrite(power.triggers, widen), range=Range("melee", UNLIMITED))


def _moving(gait: Literal["fly", "burrow", "teleport"], creature: Creature) -> Power:
    """The move action that a special speed gives. Nothing slows a teleport."""
    squares = creature.speeds[gait]
    text = f"You {gait} up to {f'{squares} squares' if gait == 'teleport' else 'your speed'}."
    card = Card(gait.title(), (Line("Action", "Move"), Line("Effect", text)))
    move = e.Move("user", gait, Amount(squares) if gait == "teleport" else SPEED)
    return Power(card.name, card, "move", effects=(move,))


def granted_way(power: Power, grants: Grants) -> Power:
    """If it has no targets, an attack that opens it is aimed as the giving power's own is."""
    way = grants.power
    if way.targets is None and any(
        isinstance(x, e.Attack) and not x.secondary for x in way.effects
    ):
        way = replace(way, range=power.range, targets=power.targets)
    return replace(
        way,
        name=power.name,
        card=power.card,
        keywords=way.keywords | (power.keywords - {"stance"}),
        critical=power.critical,
        is_attack=any(isinstance(node, e.Attack) for node in walk(way.effects)),
        option=way.option or way.action,
    )

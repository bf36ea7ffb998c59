"""A creature's powers, each appraised once, and sorted by when it would think of them."""

from typing import Final

from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.states import REUSE, Modifier, Token
from bloodied.model.words import DEFENSES
from bloodied.referee.preview import estimates
from bloodied.referee.queries import targeting
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.plan import plan_of
from bloodied.tactics.appraisal import Appraisal, Payload
from bloodied.tactics.kit import Kit, kit_of

# How a power is aimed.
SELF: Final = 0
SINGLE: Final = 1
BURST: Final = 2
BLAST: Final = 3
AREA: Final = 4
CHARGE: Final = 5
ODD: Final = 6

# What using up a power costs, in rounds of an ordinary creature of its user's level.
_THRIFT: Final = {"encounter": 0.12, "day": 0.3}
_OUT_OF_THE_FRAY: Final = 0.2  # and what a fighter gives up by shooting
_BY_PLACE: Final = (c.Within, c.Inside, c.InReach, c.HasAdvantage)  # tests that a move may meet
_ANY_ALLY: Final = 10  # how far off an ally may be when the card does not say


class Tactic:
    """One way to use a power."""

    def __init__(self, who: Combatant, way: Power) -> None:
        appraisal = Appraisal(who, way, way.effects)
        self.way = way
        self.hit: Payload = appraisal.hit
        self.miss: Payload = appraisal.miss
        self.own: Payload = appraisal.own
        self.rolls = appraisal.accuracy is not None
        self.accuracy = appraisal.accuracy or 0
        self.types = appraisal.types
        self.orders = appraisal.orders
        self.spends = appraisal.spends
        self.conditions = appraisal.conditions
        self.leaves = sum([codes.OF_CONDITION.get(name, 0) for name in self.conditions])
        usage = way.usage
        self.limited = usage.per != "at-will"
        self.cost = _THRIFT.get(usage.per, 0.0) * (0.5 if usage.recharge_on else 1.0)
        if usage.per == "encounter" and way.action in ("minor", "move"):
            self.cost /= 4  # it displaces no attack, and is worth nothing once the fight is over

        aim = way if way.targets or appraisal.inner is None else appraisal.inner
        whom = aim.targets or appraisal.sweep
        self.whom: c.Creatures = whom or c.Creatures()
        self.named = way.targets is not None and way.targets.count > 0
        self.takes_user = self.whom.or_user or self.whom.side == "any"
        self.most = max(self.whom.count, 1)
        helps = self.hit.standing > 0 or self.hit.healing + self.hit.surges + self.hit.padding > 0
        self.friendly = self.whom.side == "ally" or (helps and not self.hit.damage)
        self.reach = targeting.reach_of(who, aim)
        if aim.range.origin == "personal" and whom is not None:
            self.reach = _radius(whom, appraisal.inner, who)
        self.size = aim.range.size
        self.kind = _kind(way, aim, whom, appraisal)
        if self.kind == SINGLE and aim.range.shape:
            self.reach = self.size
        elif self.kind == BURST and not aim.range.shape:
            self.size = self.reach
        self.placed = way.range.shape == "wall" or any(e.creates(x, "square") for x in way.effects)
        self.lunge = appraisal.lunge if self.kind == SINGLE else 0
        self.moves = appraisal.lunge > 0
        self.shot = plan_of(aim).provokes
        self.fussy = bool(way.requirements or self.whom.tests or way.also_costs)
        plan = plan_of(way)
        self.needs = [test for test in plan.needs if not isinstance(test, _BY_PLACE)]
        tests = plan.needs_of_aim + self.whom.tests
        self.tests = [test for test in tests if not isinstance(test, _BY_PLACE)]
        self.name, self.slot = way.name, codes.of_slot(way.action or "")
        self.uses = who.creature.uses_of(usage)
        self.option = way.option
        self.guards = [  # its bonuses to defenses
            node
            for node in walk(way.effects)
            if isinstance(node, Modifier) and any(x in DEFENSES for x in node.applies_to)
        ]
        self.punch = self.hit.damage - self.hit.standing * (8 + who.creature.level)

    def is_spent(self, who: Combatant) -> bool:
        return self.limited and bool(who.spent) and who.spent.get(self.name, 0) >= self.uses

    def is_of_use(self) -> bool:
        own, hit = self.own, self.hit
        helps_user = own.standing + own.healing + own.surges + own.padding + own.saves > 0
        if self.kind == SELF:
            return helps_user or own.attacks + self.orders > 0
        helps = hit.standing + hit.healing + hit.surges + hit.padding + hit.attacks + hit.saves > 0
        in_reach = self.reach > 0 or self.size > 0 or self.kind == ODD
        return in_reach and (helps_user or (helps if self.friendly else self.punch > 0))


def _radius(whom: c.Creatures, inner: Power | None, who: Combatant) -> int:
    near = [test.squares for test in whom.tests if isinstance(test, c.Within)]
    if near or inner is None:
        return min(near, default=_ANY_ALLY if whom.side == "ally" else 1)
    return targeting.reach_of(who, inner)


def _kind(way: Power, aim: Power, whom: c.Creatures | None, appraisal: Appraisal) -> int:
    nodes = list(walk(way.effects))
    needs_square = any(isinstance(node, e.Create) and node.body != "area" for node in nodes)
    if way.range.source or aim.range.shape == "wall" or needs_square:
        return ODD
    if any(isinstance(node, e.Charge) for node in nodes):
        return CHARGE
    if aim.range.shape and (whom is None or not whom.count):
        if aim is not way or (whom is None and not any(isinstance(x, e.Create) for x in nodes)):
            return ODD if aim is not way else SELF
        return (
            BLAST if aim.range.shape == "blast" else AREA if aim.range.origin == "area" else BURST
        )
    if whom is None or whom.only == "user":
        return SELF
    return SINGLE if whom.count else BURST


class Arsenal:
    """It holds for as long as the creature has the same powers, and things in its hands."""

    def __init__(self, who: Combatant, rules: Ruleset) -> None:
        self.kit = kit_of(who, rules)
        self._tactics: dict[int, Tactic] = {}
        plain = [way for way in who.repertoire.ways if not (way.triggers or way.manual_trigger)]
        useful = [self.tactic(who, way) for way in plain if not way.second_target]
        useful = [tactic for tactic in useful if tactic.is_of_use()]
        main = [x for x in useful if x.way.action == "standard"]
        attacks = [x for x in main if not x.friendly and x.kind not in (SELF, CHARGE)]
        self.attacks = [x for x in attacks if not _is_outdone(x, attacks)]
        self.charges = [x for x in main if x.kind == CHARGE]
        # Of the actions that everyone has, a hero thinks of those that heal. The rest fill a turn
        # that has no better use, and a GM's monsters never stop to catch their breath.
        helpful = [x for x in main if x.friendly or x.kind == SELF]
        general = [way for power in rules.actions for way in power.ways]
        is_hero = who.creature.kind == "hero"
        self.supports = [x for x in helpful if x.way not in general or (is_hero and _is_rest(x))]
        self.fillers = [x for x in helpful if x.way in general and not _is_rest(x)]
        self.extras = [x for x in useful if x.way.action in ("minor", "free", "no action")]
        self.extras = [x for x in self.extras if not x.way.action_point]
        self.move_extras = [x for x in useful if x.way.action == "move"]
        self.lesser = self.extras + self.move_extras
        self.basics = [self.tactic(who, way) for way, _ in self.kit.attacks]

        self.action_point = next(
            (w for w in plain if w.action_point and e.ExtraAction() in w.effects), None
        )
        steps = [way for way in plain if way.effects == (e.Move("user", "shift", Amount(1)),)]
        self.shift = min(steps, key=lambda way: way.action == "move", default=None)
        self.drink = next((w for w in plain if w.effects == (e.Deed("drink"),)), None)
        self.draw = next((w for w in plain if w.effects == (e.Deed("retrieve or stow"),)), None)
        self.detect = next((w for w in plain if w.effects == (e.Deed("detect"),)), None)
        self.first_aid = next((w for w in plain if e.Deed("stabilize") in walk(w.effects)), None)

        # The power that takes a form which its attacks need, with that form.
        needs = {x.condition for t in attacks for x in t.way.requirements if isinstance(x, c.Has)}
        self.forms = [
            (way, node.name)
            for way in (plain if needs else ())
            for node in walk(way.effects)
            if isinstance(node, Token) and node.name in needs and way.action != "standard"
        ]

        # The minor actions that name a foe for extra damage or an oath, each with that name.
        self.namings = [
            (way, effect.states[0].name)
            for way in plain
            for effect in way.effects[:1]
            if isinstance(effect, e.Impose) and isinstance(effect.states[0], Token)
            if way.action == "minor" and way.targets and (way.states or effect.until == REUSE)
        ]

        # Its best everyday attack decides where it likes to stand.
        everyday = [x for x in self.attacks if not (x.limited or x.fussy)]
        favourite = max(everyday, key=_usual_punch, default=None)
        self.shoots = favourite is not None and favourite.shot
        self.reach = max(favourite.reach, 1) if favourite else 1
        self.punch = favourite.punch if favourite else 0.0
        for tactic in self.attacks:
            if tactic.shot and not (self.shoots or tactic.limited):
                tactic.cost += _OUT_OF_THE_FRAY

    def tactic(self, who: Combatant, way: Power) -> Tactic:
        tactic = self._tactics.get(id(way))
        if tactic is None:
            tactic = self._tactics[id(way)] = Tactic(who, way)
        return tactic


_ARSENALS: Final[dict[Kit, Arsenal]] = {}
_REMEMBERED: Final = 1000


def arsenal_of(who: Combatant, rules: Ruleset) -> Arsenal:
    """Every fight of an encounter shares it, whichever bot asks."""
    kit = kit_of(who, rules)
    known = _ARSENALS.get(kit)
    if known is None:
        if len(_ARSENALS) >= _REMEMBERED:
            _ARSENALS.clear()
        known = _ARSENALS[kit] = Arsenal(who, rules)
    return known


def _is_rest(tactic: Tactic) -> bool:
    return tactic.own.surges + tactic.hit.surges > 0


def _usual_punch(tactic: Tactic) -> float:
    return (
        tactic.punch
        * max(estimates.faces_that_hit(tactic.accuracy), 2)
        * (1.3 if tactic.size else 1.0)
    )


def _is_outdone(tactic: Tactic, others: list[Tactic]) -> bool:
    """Whether an everyday attack does far more, wherever this one could be used."""
    if tactic.kind != SINGLE or tactic.lunge:
        return False
    return any(
        _usual_punch(other) > 2 * _usual_punch(tactic)
        for other in others
        if not (other.limited or other.fussy or other.shot > tactic.shot)
        and other.kind == SINGLE
        and other.reach >= tactic.reach
    )

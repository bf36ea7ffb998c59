"""Rolling a power's damage: its dice, extras, bonuses and critical hits."""

from functools import partial

from bloodied.model import effects as e
from bloodied.model.amounts import MAX_SIDES, Amount
from bloodied.model.node import walk
from bloodied.referee.decisions import Resolution, Roll
from bloodied.referee.events import AmountRolled
from bloodied.referee.queries import amounts, criteria, modifiers
from bloodied.referee.queries.resistance import Harm
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.registry import runs
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Bearing, Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening, altering
from bloodied.referee.state.stacking import Tally


class _Sum:
    """All that goes into one damage total.

    A total `from_sheet` stands for the plain amount, weapon and traits. The fight adds to it.
    """

    def __init__(
        self,
        fight: Fight,
        act: Act,
        node: e.Damage,
        target: Combatant,
        from_sheet: int | None = None,
    ) -> None:
        self.on_sheet = from_sheet is not None
        self.types = node.types
        self.tally = Tally()
        self.parts = [node.amount]  # those whose dice a critical hit maximizes
        self.critical_dice: list[int] = []
        # The parts that have types of their own: each one's place, its constant and its types.
        self.typed: list[tuple[int, int, tuple[str, ...]]] = []
        for extra in node.extras:
            if extra.when is not None and not criteria.holds(fight, extra.when, act):
                continue
            if extra.instead:
                self.parts[0], self.types = extra.amount, extra.types or self.types
            else:
                flat = amounts.constant(fight, extra.amount, act, target)
                self._add(extra.amount, flat, extra.types)
        if from_sheet is not None:
            self.parts[0] = Amount()
            self.tally.add("from the sheet", from_sheet)
        boosted = bool(act.outcome) and not act.boosted and target is act.target
        self.tally.add("", sum(amounts.constant(fight, part, act, target) for part in self.parts))
        weapon = act.weapon
        if (
            weapon
            and weapon.damage
            and not self.on_sheet
            and (times := node.amount.at_level(act.user.creature.level).weapon_dice)
        ):
            self.tally.add(weapon.name, weapon.damage.flat * times + weapon.enhancement)
        if boosted:
            self._add_bonuses(fight, act, node, target)
        elif act.user.bearings and not act.plan.rolls and target is act.target:
            self._add_boost(act, node)
        if not boosted and "damage" in act.user.bearings and (blow := act.own_blow()):
            bearings = modifiers.applying(fight, act.user, "damage", target, blow)
            self.tally.include([x for x in bearings if x.op == "half"])  # of all that it deals

    def _add_boost(self, act: Act, node: e.Damage) -> None:
        """A power that makes no attack roll takes only what is said to be added to its damage."""
        bearings = act.user.bearings.get("damage", [])
        boosts = [x for x in bearings if _is_boost(x) and x.lasting.cast == act.cast]
        if boosts and node is next(x for x in walk(act.power.effects) if isinstance(x, e.Damage)):
            self.tally.include(boosts)

    def _add_bonuses(self, fight: Fight, act: Act, node: e.Damage, target: Combatant) -> None:
        user = act.user
        if user.bearings or fight.radiating or act.scoped:
            bearings = list(modifiers.applying(fight, user, "damage", target, act.blow))
            if not amounts.dice_of(fight, act, node.amount):  # a fixed amount is no damage roll
                bearings = [x for x in bearings if not _adds(x) or _is_boost(x)]
            if act.outcome != "miss":
                bearings += modifiers.applying(fight, user, "extra damage", target, act.blow)
                bearings += [x for x in act.scoped if "extra damage" in x.state.applies_to]
            if self.on_sheet:
                bearings = [x for x in bearings if not (_adds(x) and _is_own_trait(x))]
            elif user.rules and not node.amount.at_level(user.creature.level).weapon_dice:
                # A printed number has in it what the weapon's properties add.
                bearings = [x for x in bearings if x.op != "add" or x.lasting not in user.rules]
            self.tally.include(bearings)
            for bearing in bearings:
                if _adds(bearing):
                    flat = bearing.value * ((bearing.label, bearing.value) in self.tally.terms)
                    self._add(bearing.state.amount, flat, bearing.state.words)
        if act.outcome == "critical" and not self.on_sheet:
            extras = [x.state.amount for x in self.tally.rules if x.aspect == "critical dice"]
            if printed := act.power.critical or (act.weapon.critical if act.weapon else None):
                extras.insert(0, printed)
            for extra in extras:
                self.critical_dice += amounts.dice_of(fight, act, extra)
                self.tally.add("critical", amounts.constant(fight, extra, act, target))

    def _add(self, amount: Amount, flat: int, types: tuple[str, ...]) -> None:
        """Extra damage with no type has the first part's. A type with no amount is added to it."""
        if types and amount == Amount():
            self.types = tuple(dict.fromkeys(self.types + types))
        elif types:
            self.typed.append((len(self.parts), flat, types))
        self.parts.append(amount)


def formula(
    fight: Fight, act: Act, node: e.Damage, target: Combatant
) -> tuple[list[int], int, tuple[str, ...]]:
    """What would be rolled: the sides of each die, what is added to them, and the types."""
    damage = _Sum(fight, act, node, target)
    dice = [sides for part in damage.parts for sides in amounts.dice_of(fight, act, part)]
    return dice, damage.tally.total, damage.types


def _adds(bearing: Bearing) -> bool:
    return bearing.op == "add" and not bearing.aspect


def _is_boost(bearing: Bearing) -> bool:
    """Whether it is a `Boost`, which comes from a person's word and from no power."""
    return bearing.lasting.ends == "use" and bearing.lasting.power is None


def _is_own_trait(bearing: Bearing) -> bool:
    return bearing.lasting.ends == "never" and bearing.lasting.source is bearing.bearer


@runs(e.Damage)
def _damage(fight: Fight, act: Act, node: e.Damage) -> Resolution[None]:
    user, target = act.user, act.creature(node.who)
    if target is None or not target.present:
        return
    struck = target is act.target
    if act.outcome == "miss" and struck and target.creature.rank == "minion":
        fight.note(target, "immune", "damage from a miss")
        return
    altered = act.blow.altered if struck and act.outcome and act.blow else ()
    if altered and 0 in altering(altered, "damage taken").values("", "at most"):
        fight.note(target, "immune", f"the damage of {act.plan.name}")
        return
    damage = _Sum(fight, act, node, target)
    if fight.doubts:
        damage = yield from settled(fight, user, partial(_Sum, fight, act, node, target))
    types = damage.types
    if types:
        types = yield from tree.named_types(act, types)
    if user.creature.paper and node.amount.weapon_dice:
        roll = Roll(user, "critical damage" if act.outcome == "critical" else "damage", None)
        roll.target = target.name
        said: int | None = yield roll
        if said is not None:
            damage = yield from settled(fight, user, partial(_Sum, fight, act, node, target, said))
    act.boosted |= struck
    faces = yield from _roll(fight, act, damage, target, act.outcome == "critical" and struck)
    if damage.tally.used_up:
        lasting.use_up(fight, damage.tally)
    if not target.present:  # the GM or an interrupt has taken it out while the dice were rolled
        return

    halvings = ["a miss"] if node.half else []
    if damage.tally.rules and damage.tally.values("", "half"):
        halvings.append("weakened")
    harm = Harm(max(damage.tally.total + sum(faces), 0), types, halvings)
    for place, flat, own in damage.typed:
        counts = [len(amounts.dice_of(fight, act, part)) for part in damage.parts[: place + 1]]
        rolled = sum(faces[sum(counts[:-1]) : sum(counts)])
        harm.set_apart(flat + rolled, (yield from tree.named_types(act, own)))
    harm.by, harm.power = user.name, act.plan.name
    harm.pierces = damage.tally.final("piercing", 0)
    harm.solid = not damage.tally.final("insubstantial", 1)
    if node.exact:
        harm.spare_nothing()
    if altered and act.blow:  # what is taken off an attack's damage is taken off only once
        harm.altered = altered
        act.blow.altered = tuple([x for x in altered if x.op != "add" or not x.state.guards])
    yield from hit_points.hurt(fight, target, harm, act.plan.name, act)


def _roll(
    fight: Fight, act: Act, damage: _Sum, target: Combatant, critical: bool
) -> Resolution[list[int]]:
    user = act.user
    faces, fresh = yield from _faces(fight, act, damage, critical)
    if fresh and fight.heeded & codes.ROLLS_DAMAGE:
        seen = Happening("rolls damage", user, target, (), act.blow)
        yield from triggers.interrupts(fight, seen)
        if seen.rerolled:
            act.rolled = ()
            faces, _ = yield from _faces(fight, act, damage, critical)
    return [face for _, face in faces]


def _rolled_for(act: Act, place: int, part: Amount) -> list[tuple[int, int]] | None:
    for earlier, amount, faces in act.rolled:
        if earlier == place and (amount is part or amount == part):
            return faces
    return None


def _faces(
    fight: Fight, act: Act, damage: _Sum, critical: bool
) -> Resolution[tuple[list[tuple[int, int]], bool]]:
    """The dice as they lie, and whether any was rolled just now: an area rolls only once."""
    faces: list[tuple[int, int]] = []
    fresh = bool(damage.critical_dice)
    once = act.plan.shape is not None
    least = MAX_SIDES if critical else damage.tally.final("damage dice", 1)
    for place, part in enumerate(damage.parts):
        dice = amounts.dice_of(fight, act, part)
        if least >= MAX_SIDES:
            faces += [(sides, sides) for sides in dice]
        elif (earlier := _rolled_for(act, place, part)) and len(earlier) == len(dice):
            faces += earlier
        elif dice:
            so_far = damage.tally.total + sum(face for _, face in faces)
            later = _later_dice(fight, act, damage, place) if act.user.own_dice else ()
            lows = _rerolled(act, damage, place, len(dice)) if damage.tally.rules else []
            rolled = yield from rolls.handful(fight, act.user, dice, "damage", lows, so_far, later)
            faces += rolled
            fresh = True
            if once:
                act.rolled += ((place, part, rolled),)
    if damage.critical_dice:
        so_far = damage.tally.total + sum(face for _, face in faces)
        extra = damage.critical_dice
        faces += yield from rolls.handful(fight, act.user, extra, "critical damage", [], so_far)
    if faces or len(damage.tally.terms) > 1:
        event = AmountRolled(act.user.name, "damage", faces, damage.tally.terms, critical)
        fight.events.append(event)
    return faces, fresh


def _rerolled(act: Act, damage: _Sum, place: int, count: int) -> list[int]:
    """For each die of a part, the highest face that is rolled again. The weapon's come first."""
    any_die = max(damage.tally.values("damage dice", "reroll"), default=0)
    weapon_die = max([any_die, *damage.tally.values("weapon dice", "reroll")])
    part, weapons = damage.parts[place].at_level(act.user.creature.level), 0
    if act.weapon and act.weapon.damage:
        weapons = part.weapon_dice * sum([dice[0] for dice in act.weapon.damage.dice])
        if not (weapons or place) and act.power.card.has("With"):  # a sheet spells its [W] out
            weapons = part.dice[0][0]
    return [weapon_die if die < weapons else any_die for die in range(count)]


def _later_dice(fight: Fight, act: Act, damage: _Sum, place: int) -> tuple[int, ...]:
    return tuple(
        [sides for part in damage.parts[place + 1 :] for sides in amounts.dice_of(fight, act, part)]
    )

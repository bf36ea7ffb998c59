"""What is left of damage after vulnerability, resistance and halving."""

from typing import Final

from bloodied.model.states import UNTYPED
from bloodied.referee.events import IMMUNE, RESISTED, Term
from bloodied.referee.queries import bans, modifiers
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Bearing, Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Blow, altering

_IMMUNE: Final = 10**9

Part = tuple[int, tuple[str, ...]]  # so much damage, of all these types


class Harm:
    """Damage as it is rolled, and what is to be done to it apart from its sufferer's defenses."""

    def __init__(
        self, amount: int, types: tuple[str, ...] = (), halvings: list[str] | None = None
    ) -> None:
        self.amount = amount
        self.types = types  # of all its parts
        self.parts: list[Part] = [(amount, types)]
        self.halvings = halvings or []  # a reason for each
        self.by = self.power = ""  # who deals it, if anyone does, and with what
        self.altered: tuple[Bearing, ...] = ()  # by interrupts
        self.pierces = 0  # so much resistance is ignored
        self.solid = False  # the insubstantial take all of it

    def spare_nothing(self) -> None:
        self.pierces, self.solid, self.halvings = _IMMUNE, True, []

    def set_apart(self, amount: int, types: tuple[str, ...]) -> None:
        """So much of the first part has types of its own: "10 damage plus 5 fire damage"."""
        rest, first = self.parts[0]
        if set(types) != set(first) and (amount := min(amount, rest)) > 0:
            self.parts[0] = (rest - amount, first)
            self.parts.append((amount, types))
            self.types = tuple(dict.fromkeys(self.types + types))


def reckon(fight: Fight, who: Combatant, harm: Harm, blow: Blow | None) -> tuple[int, list[Term]]:
    """What a creature takes, and each change on the way to that."""
    amount, halvings = harm.amount, harm.halvings
    changes: list[Term] = []
    halves: dict[str, int] = {}  # how much of it each power halves
    guards = modifiers.applying(fight, who, "damage taken", blow.attacker if blow else None, blow)
    if amount and (guards or who.maybe_barred & codes.AFFECTS or _tells_apart(who, harm)):
        parts = _worsened(who, harm, guards, changes)
        if not who.barred & codes.RESISTS:
            immune = bans.immunities(fight, who, blow)
            parts = _resisted(fight, who, parts, guards, immune, harm.pierces, changes)
            halves = _halved_by(parts, guards, harm.solid)
        amount = sum(part[0] for part in parts)
    if harm.altered and amount:
        altered = altering(harm.altered, "damage taken")
        left = max(min([amount + altered.total, *altered.values("", "at most")]), 0)
        changes += [("an interrupt", left - amount)] * (left != amount)
        halvings = halvings + ["an interrupt"] * bool(altered.values("", "half"))
        amount = left
    for reason, covered in halves.items():
        spared = (min(covered, amount) + 1) // 2
        changes.append((f"halved for {reason}", -spared))
        amount -= spared
    for reason in halvings:
        changes.append((f"halved for {reason}", amount // 2 - amount))
        amount //= 2
    return amount, changes


def _tells_apart(who: Combatant, harm: Harm) -> bool:
    """Whether a creature's own statistics speak of any of some damage."""
    resist, vulnerable = who.creature.resist, who.creature.vulnerable
    if not (resist or vulnerable or who.immune):
        return False
    kinds = (*harm.types, UNTYPED, "all", "all damage")
    return any(kind in resist or kind in vulnerable or kind in who.immune for kind in kinds)


def _highest(who: Combatant, guards: list[Bearing], kind: str, vulnerable: bool) -> tuple[int, int]:
    """A creature's resistance or vulnerability to a type: by its name, and as part of "all"."""
    printed = who.creature.vulnerable if vulnerable else who.creature.resist
    named, broad = printed.get(kind, 0), printed.get("all", 0)
    for guard in guards:
        if guard.aspect == ("vulnerability" if vulnerable else "resistance"):
            if kind in guard.state.words:
                named = max(named, guard.value)
            elif not guard.state.words:
                broad = max(broad, guard.value)
    if not vulnerable and _has_lost(guards, "resistance", kind):
        return 0, 0 if _has_lost(guards, "resistance", "") else broad
    return named, broad


def _has_lost(guards: list[Bearing], aspect: str, kind: str) -> bool:
    lost = [x.state.words for x in guards if x.aspect == aspect and x.op == "at most"]
    return any(not words or kind in words for words in lost)


def _worsened(who: Combatant, harm: Harm, guards: list[Bearing], changes: list[Term]) -> list[Part]:
    """Only the highest vulnerability counts, and it joins the first part that has its type."""
    parts = [part for part in harm.parts if part[0]]
    if not (guards or who.creature.vulnerable):
        return parts
    extras = [
        max([max(_highest(who, guards, kind, True)) for kind in types or (UNTYPED,)])
        for _, types in parts
    ]
    if extra := max(extras):
        changes.append(("vulnerable", extra))
        place = extras.index(extra)
        parts[place] = (parts[place][0] + extra, parts[place][1])
    return parts


def _resisted(
    fight: Fight,
    who: Combatant,
    parts: list[Part],
    guards: list[Bearing],
    immune: frozenset[str],
    pierces: int,
    changes: list[Term],
) -> list[Part]:
    """What is left of each part. A resistance comes off once, the least guarded part first."""
    mixed = max if fight.switches.mixed_resistance == "highest" else min
    guarded = []
    for amount, types in parts:
        each = [
            (_IMMUNE, 0, kind)
            if (kind in immune or "all damage" in immune)
            and not _has_lost(guards, "immunity", kind)
            else (*_highest(who, guards, kind, False), kind)
            for kind in types or (UNTYPED,)
        ]
        guarded.append((mixed(each)[0], amount, types, each))
    spent: dict[str, int] = {}
    left: list[Part] = []
    for _, amount, types, each in sorted(guarded):
        most, source = mixed(
            [
                max((named - spent.get(kind, 0), kind), (broad - spent.get("all", 0), "all"))
                for named, broad, kind in each
            ]
        )
        if stopped := min(max(most - pierces, 0), amount):
            changes.append((IMMUNE if most > _IMMUNE // 2 else RESISTED, -stopped))
            spent[source] = spent.get(source, 0) + stopped
        left.append((amount - stopped, types))
    return left


def _halved_by(parts: list[Part], guards: list[Bearing], solid: bool) -> dict[str, int]:
    """What halves damage taken, each power counting once, and how much each covers."""
    halves = {}
    solid = solid or any(guard.aspect == "own insubstantiality" for guard in guards)
    for guard in guards:
        if guard.op == "half" and not (solid and guard.label.lower() == "insubstantial"):
            words = set(guard.state.words)
            covered = [x for x, types in parts if not words or words.issuperset(types or [UNTYPED])]
            if covered:
                halves[guard.label] = sum(covered)
    return halves

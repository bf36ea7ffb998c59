"""A report's tables as rows of text, for the terminal and the page alike."""

from dataclasses import astuple, dataclass

from bloodied.model.words import SLOTS
from bloodied.odds.report import CreatureRecord, PowerRecord, Report, Slot
from bloodied.odds.wording import percent

FATES = ("Used", "Traded", "Idle", "Lost", "Down")
LEDGER_NOTE = (
    "Traded: spent on a lesser action. Lost: to a condition. Down: to being dying or dead."
    " Triggers are those offered in a fight, opportunity attacks included."
)


@dataclass(frozen=True)
class Table:
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    labels: int = 1  # how many columns hold words; the rest hold numbers


def amount(mean: float) -> str:
    if 0 < mean < 0.095:
        return "<0.01" if mean < 0.005 else f"{mean:.2f}"
    return f"{mean:z,.1f}" if mean else "0"


def followed(report: Report) -> list[CreatureRecord]:
    """The heroes or, if there are none, everyone."""
    return [creature for creature in report.creatures if creature.hero] or report.creatures


def fortunes(title: str, creatures: list[CreatureRecord]) -> Table:
    rows = []
    for x in creatures:
        spent = x.hit_points, x.surges, x.dailies, x.action_points
        rows.append((x.name, percent(x.drops), percent(x.dies), *map(amount, spent)))
    headings = "", "Drops", "Dies", "HP lost", "Surges", "Dailies", "Action pts"
    return Table(title, headings, rows)


def powers_used(report: Report) -> list[tuple[CreatureRecord, PowerRecord]]:
    """Those that deal the most damage come first, and then the most used."""
    pairs = [
        (x, power) for x in report.creatures for power in x.powers if power.uses or power.damage
    ]
    return sorted(pairs, key=lambda pair: (-pair[1].damage, -pair[1].uses))


def powers(report: Report, pairs: list[tuple[CreatureRecord, PowerRecord]]) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            creature.name,
            power.name,
            amount(power.uses / report.fights),
            percent(power.hits / power.attacks) if power.attacks else "",
            amount(power.damage / report.fights) if power.damage or power.attacks else "",
        )
        for creature, power in pairs
    ]
    return Table("Powers in a fight", ("", "", "Uses", "Hits", "Damage"), rows, 2)


def shares(*slots: Slot) -> list[float]:
    """Of those slots together, in the order of `FATES`."""
    counts = [sum(column) for column in zip(*map(astuple, slots), strict=True)]
    return [count / (sum(counts) or 1) for count in counts]


def ledger(report: Report) -> Table:
    rows = []
    for x in report.creatures:
        if x.turns or x.triggers_offered:
            fates = [percent(share) if x.turns else "" for share in shares(*x.slots.values())]
            triggers = x.triggers_offered / report.fights, x.triggers_taken / report.fights
            rows.append((x.name, *fates, *map(amount, triggers)))
    return Table("Action ledger", ("", *FATES, "Triggers", "Taken"), rows)


def ledger_by_slot(report: Report) -> Table:
    rows = [
        (creature.name if slot == SLOTS[0] else "", slot, *map(percent, shares(fates)))
        for creature in report.creatures
        for slot, fates in creature.slots.items()
        if creature.turns
    ]
    return Table("Slot by slot", ("", "", *FATES), rows, 2)


def triggers(report: Report) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            x.name,
            power.name,
            amount(power.offered / report.fights),
            amount(power.taken / report.fights),
        )
        for x in report.creatures
        for power in x.powers
        if power.offered
    ]
    return Table("Triggers in a fight", ("", "", "Offered", "Taken"), rows, 2)

"""Laying out a ruleset, or the differences between two, for the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bloodied.cli.terminal import plain, styled
from bloodied.model.power import Card, Line, Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import ACTIONS, folded
from bloodied.rulesets.switches import SWITCHES

# As the books color them: green at will, red once an encounter, grey once a day.
_COLORS = {"encounter": "red", "day": "bright_black"}
_HEADINGS = {None: "always on", "no action": "needing no action"}


def whole(rules: Ruleset) -> Iterator[RenderableType]:
    yield styled(f"{rules.name}: {len(rules.actions)} cards\n", "bold")
    switches = _table("Switch", "Setting", "Decides")
    for switch in SWITCHES.values():
        setting = styled(switch.setting(rules.switches), "bold")
        switches.add_row(switch.name, setting, styled(switch.decides, "dim"))
    yield switches
    for action in (*ACTIONS, None):
        if powers := [power for power in rules.actions if power.action == action]:
            yield _heading(_HEADINGS.get(action, f"{action} actions"))
            yield from map(_card, powers)
    yield _heading("equipment")
    yield styled(", ".join(item.name for item in rules.equipment.values()))


def differences(one: Ruleset, other: Ruleset) -> Iterator[RenderableType]:
    names = (one.name, other.name)
    if one.name == other.name:
        names = (f"{one.name} (first)", f"{other.name} (second)")
    parts = [
        *_switch_differences(one, other, names),
        *_card_differences(one, other, names),
        *_item_differences(one, other),
    ]
    both = f"{one.name} and {other.name}"
    yield styled(f"Where {both} differ" if parts else f"{both} do not differ.", "bold")
    yield from parts


def _switch_differences(
    one: Ruleset, other: Ruleset, names: tuple[str, str]
) -> Iterator[RenderableType]:
    table = _table("Switch", *names)
    for switch in SWITCHES.values():
        settings = switch.setting(one.switches), switch.setting(other.switches)
        if settings[0] != settings[1]:
            table.add_row(switch.name, *settings)
    if table.rows:
        yield styled("")
        yield table


def _card_differences(
    one: Ruleset, other: Ruleset, names: tuple[str, str]
) -> Iterator[RenderableType]:
    left, right = ({folded(p.name): p for p in rules.actions} for rules in (one, other))
    changed = [
        (power, right[name])
        for name, power in left.items()
        if name in right and _rules_of(power) != _rules_of(right[name])
    ]
    if changed:
        yield _heading("cards that differ")
    for power, twin in changed:
        yield _title(power)
        rows = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        rows.add_column(style="cyan", overflow="fold", max_width=20)
        rows.add_column(overflow="fold")
        rows.add_row(styled(names[0]), _unlike(power, twin))
        rows.add_row(styled(names[1]), _unlike(twin, power))
        yield rows
    for name, own, others in ((names[0], left, right), (names[1], right, left)):
        if only := [power for key, power in own.items() if key not in others]:
            yield _heading(f"only in {name}")
            yield from map(_card, only)


def _item_differences(one: Ruleset, other: Ruleset) -> Iterator[RenderableType]:
    items = {**one.equipment, **other.equipment}
    differing = [
        item.name
        for key, item in items.items()
        if one.equipment.get(key) != other.equipment.get(key)
    ]
    if differing:
        yield _heading("equipment that differs")
        yield styled(", ".join(differing))


def _rules_of(power: Power) -> Power:
    """What a card does, without its wording: "10 feet" and "2 squares" do not differ."""
    options = tuple(map(_rules_of, power.options))
    return replace(power, name="", card=Card("", ()), notes=(), options=options)


def _title(power: Power) -> Text:
    return styled(f"\n{power.name}", f"bold {_COLORS.get(power.usage.per, 'green')}")


def _card(power: Power) -> Text:
    """With no frame, so that it can be copied into a house-rules file as it stands."""
    heads = (styled(power.card.flavor, "italic dim"), styled(", ".join(power.card.keywords), "dim"))
    rows = (_title(power), *heads, *map(_entry, power.card.lines), *_remarks(power))
    return Text("\n").join(filter(None, rows))


def _unlike(power: Power, other: Power) -> Text:
    """The entries that the other card lacks. One range in two units is no difference."""
    rows = [
        _entry(line)
        for line in power.card.lines
        if line not in other.card.lines
        and not (line.label == "Range" and power.range == other.range)
    ]
    if power.card.keywords != other.card.keywords:
        rows.insert(0, styled(", ".join(power.card.keywords) or "(no keywords)", "dim"))
    return Text("\n").join([*(rows or [styled("(nothing more)", "dim")]), *_remarks(power)])


def _entry(line: Line) -> Text:
    label = "•" if line.label == "Option" else f"{line.label}:"
    return Text.assemble(styled(label, "bold"), " ", plain(line.text))


def _remarks(power: Power) -> Iterator[Text]:
    yield from (styled(f"Left to the GM: {passage}", "yellow") for passage in power.manual_text)
    yield from (styled(f"Note: {note}", "yellow") for note in power.notes)


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, border_style="dim", show_edge=False, pad_edge=False)
    table.add_column(headers[0], no_wrap=True, max_width=30)
    for header in headers[1:]:
        table.add_column(styled(header), overflow="fold")
    return table


def _heading(words: str) -> Text:
    return styled(f"\n== {words[0].upper()}{words[1:]} ==", "bold cyan")

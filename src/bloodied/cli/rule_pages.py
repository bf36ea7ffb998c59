"""Laying out a ruleset, or the differences between two, for the terminal."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bloodied.cli.terminal import plain
from bloodied.model.power import Card, Line, Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import ACTIONS, folded
from bloodied.rulesets.switches import SWITCHES

# As the books color them: green at will, red once an encounter, grey once a day.
_COLORS = {"encounter": "red", "day": "bright_black"}


def whole(rules: Ruleset) -> Iterator[RenderableType]:
    yield _text(f"{rules.name}: {len(rules.actions)} cards", "bold")
    switches = _table("Switch", "Setting", "Decides")
    for switch in SWITCHES.values():
        setting = _text(switch.setting(rules.switches), "bold")
        switches.add_row(switch.name, setting, _text(switch.decides, "dim"))
    yield switches
    for action in (*ACTIONS, None):
        if powers := [power for power in rules.actions if power.action == action]:
            yield _heading(f"{action.removesuffix(' action')} actions" if action else "always on")
            yield from map(_card, powers)
    yield _heading("equipment")
    yield _text(", ".join(item.name for item in rules.equipment.values()))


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
    yield _text(f"Where {both} differ" if parts else f"{both} do not differ.", "bold")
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
        yield table


def _card_differences(
    one: Ruleset, other: Ruleset, names: tuple[str, str]
) -> Iterator[RenderableType]:
    left, right = ({folded(p.name): p for p in rules.actions} for rules in (one, other))
    changed = _table("Card", *names, lined=True)
    for name, power in left.items():
        if name in right and _rules_of(power) != _rules_of(right[name]):
            twin = right[name]
            changed.add_row(
                _text(power.name, "bold"),
                _entries(power, but=twin.card.lines),
                _entries(twin, but=power.card.lines),
            )
    if changed.rows:
        yield _heading("cards that differ")
        yield changed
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
        yield _text(", ".join(differing))


def _rules_of(power: Power) -> Power:
    """What a card does, without its wording: "10 feet" and "2 squares" do not differ."""
    options = tuple(map(_rules_of, power.options))
    return replace(power, name="", card=Card("", ()), notes=(), options=options)


def _card(power: Power) -> Panel:
    color = _COLORS.get(power.usage.per, "green")
    heads = (_text(power.card.flavor, "italic dim"), _text(", ".join(power.card.keywords), "bold"))
    body = Text("\n").join(filter(None, (*heads, _entries(power))))
    return Panel(body, title=_text(power.name, "bold"), title_align="left", border_style=color)


def _entries(power: Power, but: Collection[Line] = ()) -> Text:
    """The card's entries, or only those that another lacks, and what is left to the GM."""
    rows = [
        Text.assemble(
            _text("•" if line.label == "Option" else f"{line.label}:", "bold"),
            " ",
            plain(line.text),
        )
        for line in power.card.lines
        if line not in but
    ]
    if but and not rows:
        rows.append(_text(", ".join(power.card.keywords) or "nothing more", "dim"))
    rows += _remarks("Left to the GM", power.manual_text) + _remarks("Note", power.notes)
    return Text("\n").join(rows)


def _remarks(label: str, remarks: Iterable[str]) -> list[Text]:
    return [_text(f"{label}: {remark}", "yellow") for remark in remarks]


def _table(*headers: str, lined: bool = False) -> Table:
    table = Table(box=box.ROUNDED, border_style="dim", show_lines=lined, expand=True)
    table.add_column(headers[0], no_wrap=True, max_width=30)
    for header in headers[1:]:
        table.add_column(_text(header), overflow="fold", ratio=1 if lined else None)
    return table


def _heading(words: str) -> Text:
    return _text(f"\n{words[0].upper()}{words[1:]}", "bold cyan")


def _text(text: str, style: str = "") -> Text:
    return Text.assemble((plain(text), style))

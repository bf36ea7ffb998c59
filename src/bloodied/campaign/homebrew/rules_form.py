"""House rules as an editor's form, and as the file that the commands read."""

from dataclasses import dataclass, field
from typing import Any

from bloodied import rulesets
from bloodied.campaign.forms import BadField, blamed_on
from bloodied.campaign.homebrew.card_boxes import cards_in
from bloodied.campaign.rules_text import ruleset_of
from bloodied.formats.document import Value, parse
from bloodied.formats.document.writing import plain_data, yaml_text
from bloodied.formats.export import card_text
from bloodied.formats.house_rules import house_rules_keys
from bloodied.formats.items import read_items
from bloodied.model.words import did_you_mean, folded
from bloodied.rulesets.switches import SWITCHES


@dataclass(frozen=True, slots=True)
class RulesForm:
    """How some rules differ from a built-in ruleset."""

    name: str = ""
    extends: str = rulesets.DEFAULT
    switches: dict[str, str] = field(default_factory=dict)
    remove: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    items: str = ""  # as they are written under `items:`


def form_of(text: str) -> RulesForm:
    """Rules that extend other house rules are given as one set of changes."""
    rules = ruleset_of(text)
    extends, items = _foundation(parse(text, "rules"))
    base = rulesets.load(extends)
    kept = {folded(power.name) for power in rules.actions}
    inherited = [power.card for power in base.actions]
    return RulesForm(
        rules.name,
        base.name,
        {
            name: switch.setting(rules.switches)
            for name, switch in SWITCHES.items()
            if switch.setting(rules.switches) != switch.setting(base.switches)
        },
        [power.name for power in base.actions if folded(power.name) not in kept],
        [card_text(power.card) for power in rules.actions if power.card not in inherited],
        yaml_text(items) if items else "",
    )


def _foundation(value: Value) -> tuple[str, dict[str, Any]]:
    """The built-in ruleset under some house rules, and every item that they add to it."""
    if not value.is_table:
        return value.text().strip(), {}
    given = house_rules_keys(value)
    name, items = _foundation(given["extends"]) if "extends" in given else (rulesets.DEFAULT, {})
    return name, items | _items(given.get("items"))


def _items(value: Value | None) -> dict[str, Any]:
    if value is None:
        return {}
    return {key.name(): plain_data(item) or {} for key, item in value.pairs("pike: {damage: 1d10}")}


def text_of(form: RulesForm) -> str:
    """A fault names the field that it is in."""
    with blamed_on("name"):
        name = Value("", 0, "The name", form.name.strip() or None).name()
    if folded(name) in rulesets.NAMES:
        raise BadField("name", f"{name} is a built-in ruleset. Choose another name.")
    with blamed_on("extends"):
        base = rulesets.load(form.extends)
    with blamed_on("items"):
        items = parse(form.items, "Equipment") if form.items.strip() else None
        if items:
            read_items(items)
    keys = {
        "name": name,
        "extends": base.name,
        "switches": {x: _setting(x, typed) for x, typed in form.switches.items() if typed.strip()},
        "remove": form.remove,
        "cards": [f"{card_text(card)}\n" for card in cards_in(form.cards)],
        "items": _items(items),
    }
    text = yaml_text({key: value for key, value in keys.items() if value})
    with blamed_on("cards"):
        ruleset_of(text)
    return text


def _setting(name: str, typed: str) -> str:
    if name not in SWITCHES:
        raise BadField(name, f'"{name}" is not a switch.{did_you_mean(name, SWITCHES)}')
    with blamed_on(name):
        SWITCHES[name].read(typed.strip())
    return typed.strip()

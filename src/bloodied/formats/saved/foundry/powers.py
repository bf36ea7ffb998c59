"""A Foundry power as a card, from its fields and from the HTML of its description."""

import re
from collections.abc import Sequence

from bloodied.cards.layout.attack_line import attack_entries, has_attack_roll, range_entries
from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.layout.labelled import finished
from bloodied.cards.layout.phrases import (
    ACTION,
    SEPARATORS,
    USAGE,
    has_mechanics,
    is_keyword_line,
    keywords_in,
)
from bloodied.formats.saved.foundry.gear import BARE_HANDS, Weapon
from bloodied.formats.saved.foundry.numbers import Numbers, system_of
from bloodied.formats.saved.foundry.prose import Paragraph, paragraphs, plain
from bloodied.formats.saved.foundry.rolls import DEFENSES, Rolls
from bloodied.formats.saved.json_tree import Field
from bloodied.formats.saved.lines import (
    ABILITY_NAMES,
    HEADING_LABELS,
    MISSING,
    action_entry,
    basic_kind,
    damage_then,
    entries_in,
    entry,
    has_rules,
    opens_with_damage,
    recharge_entries,
    with_entry,
)
from bloodied.model.power import Card, Line
from bloodied.model.words import DAMAGE_TYPES

_ACTIONS = {
    "none": "No Action",
    "interrupt": "Immediate Interrupt",
    "reaction": "Immediate Reaction",
}
_PERIODS = {"enc": "encounter", "day": "day", "round": "round", "turn": "turn"}
_RANGES = {
    "melee": "Melee {reach}",
    "reach": "Melee {reach}",
    "touch": "Melee touch",
    "range": "Ranged {distance}",
    "closeBurst": "Close burst {area}",
    "closeBlast": "Close blast {area}",
    "rangeBurst": "Area burst {area} within {distance}",
    "rangeBlast": "Area blast {area} within {distance}",
    "wall": "Area wall {area} within {distance}",
    "personal": "Personal",
}
_WEAPON_RANGES = {"ranged": "Ranged weapon", "meleeRanged": "Melee or Ranged weapon"}
_KEYWORDS = {
    "beastForm": "Beast Form",
    "channelDiv": "Channel Divinity",
    "fullDis": "Full Discipline",
    "necro": "Necromancy",
    "nether": "Nethermancy",
}
# A piece of a description's heading that the power's fields also hold.
_REPEATED = re.compile(
    rf"{USAGE}|{ACTION}|triggered(?: action)?|trait|(?:recharge|aura) [\d ,-]+", re.I
)


def power_card(item: Field, numbers: Numbers, weapons: Sequence[Weapon]) -> Card:
    power = system_of(item)
    usable = _usable(power, numbers, weapons)
    rolls = usable[0] if usable else Rolls(power, numbers)
    description = paragraphs(power["description.value"], rolls.named)
    has_details = any(power[f"{result}.detail"].text for result in ("hit", "miss", "effect"))
    printed, keywords, flavor = _described(description, is_only_text=not has_details)

    saved = _heading(power, rolls) + _attack(power, rolls, is_exact=not usable)
    saved += _results(power, rolls)
    # What the description prints wins: a compendium monster's riders are nowhere else.
    labels = {line.label for line in printed}
    saved = [line for line in saved if line.label not in labels]
    order = (*HEADING_LABELS, "Attack", "Hit", "Miss")
    last = max((order.index(label) for label in labels & set(order)), default=len(order))
    lines = [line for line in saved if line.label in order[:last]]
    lines += printed + [line for line in saved if line.label not in order[:last]]
    if not has_rules(lines):
        lines.append(MISSING)
    for each in usable:
        lines += with_entry(each.weapon.name, each.attack(), each.damage(), each.critical())

    reach = next((line.text for line in lines if line.label == "Range"), "")
    is_basic = power["attack.isBasic"] or power["basicAttack"]
    return Card(
        item["name"].text or "Unnamed Power",
        tuple(lines),
        tuple(dict.fromkeys(word.title() for word in _keywords(power) + keywords)),
        plain(power["chatFlavor"], rolls.named) or flavor,
        basic_kind(reach) if is_basic else None,
    )


def _usable(power: Field, numbers: Numbers, weapons: Sequence[Weapon]) -> list[Rolls]:
    """The power's rolls with each thing it can be used with; none if it needs nothing in hand."""
    need, use = power["weaponType"].text, power["weaponUse"].text
    suited = [weapon for weapon in weapons if weapon.id and weapon.id == use]
    suited = suited or [weapon for weapon in weapons if weapon.suits(need)]
    if use == "none" or need in ("", "none") or not (suited or numbers.is_hero):
        return []
    unarmed = [] if need == "ranged" else [BARE_HANDS]
    return [Rolls(power, numbers, weapon) for weapon in suited + unarmed]


def _heading(power: Field, rolls: Rolls) -> list[Line]:
    action, trigger = power["actionType"].text, plain(power["trigger"], rolls.named)
    aura = power["auraSize"].number
    recharge = _recharge(power)
    is_trait = action in ("", "none") and not (trigger or recharge or power["attack.isAttack"])
    lines = [] if is_trait else action_entry(_ACTIONS.get(action, action))
    return [
        *lines,
        *recharge,
        *entry("Aura", str(aura or "")),
        *entry("Trigger", trigger),
        *entry("Requirement", plain(power["requirement"], rolls.named)),
        *([] if is_trait else _range(power, rolls)),
        # Some versions save an object here as these words.
        *entry("Target", plain(power["target"], rolls.named).replace("[object Object]", "")),
    ]


def _recharge(power: Field) -> list[Line]:
    usage, uses = power["useType"].text, power["uses.max"].number or 0
    period = _PERIODS.get(power["uses.per"].text)
    if usage == "recharge":
        ways = filter(
            None, (power["rechargeRoll"].text.strip("0"), power["rechargeCondition"].text)
        )
        return recharge_entries(usage, " or ".join(ways))
    if usage not in ("encounter", "daily"):
        usage = {"encounter": "encounter", "day": "daily"}.get(period or "", "")
    is_counted = period and (uses > 1 or (uses and not usage))
    return recharge_entries(usage, f"{uses}/{period}" if is_counted else "")


def _range(power: Field, rolls: Rolls) -> list[Line]:
    kind = power["rangeType"].text
    if kind == "weapon":
        return [Line("Range", _WEAPON_RANGES.get(power["weaponType"].text, "Melee weapon"))]
    distance, area = (plain(power[key], rolls.named) for key in ("rangePower", "area"))
    reach = power["rangePower"].number or 1
    if kind == "range" and power["range.long"].number:
        distance += f"/{power['range.long'].number}"
    return entry(
        "Range", _RANGES.get(kind, "").format(reach=reach, distance=distance, area=area).strip()
    )


def _attack(power: Field, rolls: Rolls, is_exact: bool) -> list[Line]:
    """With weapons to choose from, the With entries hold the bonuses and this names the ability."""
    attack = power["attack"]
    if not attack["isAttack"]:
        return []
    defense = DEFENSES.get(attack["def"].text, attack["def"].text)
    ability = ABILITY_NAMES.get(attack["ability"].text)
    roll = rolls.attack()
    if roll and ability and not is_exact:
        roll = f"{ability} vs. {defense}"
    return [Line("Attack", roll or f"{attack['formula'].text} vs. {defense}".strip())]


def _results(power: Field, rolls: Rolls) -> list[Line]:
    def entries(label: str, path: str) -> list[Line]:
        return entries_in(label, (each.text for each in paragraphs(power[path], rolls.named)))

    hit = plain(power["hit.detail"], rolls.named)
    is_attack = bool(power["attack.isAttack"])
    formula = power["hit.formula"].text
    # A power with no attack keeps the default formula, which means nothing.
    if power["hit.isDamage"] and formula and is_attack and not _speaks_of_damage(hit):
        hit = damage_then(
            (rolls.damage() or f"{formula} damage") + _extra_damage(power, rolls), hit
        )
    miss = entries("Miss", "miss.detail")
    if is_attack and not miss and power["miss.halfDamage"]:
        miss = [Line("Miss", "Half damage.")]
    elif is_attack and not miss and power["miss.formula"]:
        miss = [Line("Miss", f"{rolls.spelled(power['miss.formula'].text)} damage.")]
    sustain = []
    if power["sustain.actionType"].text not in ("", "none"):
        label = f"Sustain {power['sustain.actionType'].text.title()}"
        sustain = entries(label, "sustain.detail") or [Line(label, "The effect persists.")]
    return [
        *entries_in("Hit" if is_attack else "Effect", [hit]),
        *miss,
        *entries("Effect", "effect.detail"),
        *sustain,
        *entries("Special", "special"),
    ]


def _speaks_of_damage(hit: str) -> bool:
    """The text gives the damage itself, and not only a rider such as ongoing damage."""
    return opens_with_damage(hit) or bool(
        re.search(
            r"(?<!ongoing )(?<!extra )\b(?:\d*d\d+|\d\[w\])|\b(?:takes?|deals?) \d", hit, re.I
        )
    )


def _extra_damage(power: Field, rolls: Rolls) -> str:
    words = ""
    for part in power["damage.parts"].entries:
        formula, *kinds = [each.text for each in part.entries] or [""]
        types = "".join(f" {kind}" for kind in kinds if kind in DAMAGE_TYPES)
        if formula:
            words += f" plus {rolls.spelled(formula)}{types} damage"
    return words


def _keywords(power: Field) -> list[str]:
    need = power["weaponType"].text
    words = [power["powersource"].text, power["secondPowersource"].text]
    words += [kind for kind in power["damageType"].ticked if kind in DAMAGE_TYPES]
    words += [_KEYWORDS.get(kind, kind) for kind in power["effectType"].ticked]
    words += keywords_in(power["keywordsCustom"].text)
    if need not in ("", "none", "any"):
        words.append("implement" if need == "implement" else "weapon")
    return list(filter(None, words))


def _described(
    description: Sequence[Paragraph], is_only_text: bool
) -> tuple[list[Line], list[str], str]:
    """The entries, keywords and flavor text in a description."""
    lines: list[Line] = []
    keywords: list[str] = []
    flavor: list[str] = []
    for paragraph in description:
        text, last = paragraph.text, lines[-1].label if lines else ""
        pieces = [piece.strip() for piece in re.split(f"[{SEPARATORS}]", text) if piece.strip()]
        if is_labelled(text):
            lines += entries_in("", [text])
        elif not is_only_text and not lines:
            flavor.append(text)
        elif not has_rules(lines) and all(_is_heading(piece) for piece in pieces):
            keywords += [w for each in pieces if is_keyword_line(each) for w in keywords_in(each)]
        elif last == "Attack" and not has_attack_roll(lines[-1].text):
            lines[-1] = Line("Attack", f"{lines[-1].text}; {text}")
        elif has_attack_roll(text):
            lines += attack_entries(text)
        elif not has_rules(lines) and range_entries(text):
            lines += range_entries(text)
        elif not lines and paragraph.is_italic and not has_mechanics(text):
            flavor.append(text)
        else:
            is_hit = last == "Attack" or (not has_rules(lines) and opens_with_damage(text))
            lines += entries_in("Hit" if is_hit else "Effect", [text])
    return list(finished(Card("", tuple(lines))).lines), keywords, " ".join(flavor)


def _is_heading(piece: str) -> bool:
    return bool(_REPEATED.fullmatch(piece)) or is_keyword_line(piece)

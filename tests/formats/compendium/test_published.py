"""Every monster of the published compendium, against the numbers that its own record keeps."""

import json
import re
import tarfile
from collections import Counter

from bloodied.cards.compiler import compile_card
from bloodied.formats.other_programs.foundry.documents import read_document
from bloodied.formats.other_programs.json_tree import Field
from bloodied.model.effects import Attack, Damage
from bloodied.model.node import walk


def monsters(shared):
    with tarfile.open(shared / "data/official/compendium.tar.xz") as archive:
        for member in archive:
            if member.isfile() and "/monsters-" in member.name:
                record = json.load(archive.extractfile(member))
                if record["type"] == "NPC":
                    yield record


def faults_in(power, saved):
    """What a basic attack does that its record and its print do not say."""
    printed = " ".join(line.text for line in power.card.lines)
    attacks = [node for node in walk(power.ways[0].effects) if isinstance(node, Attack)]
    several = re.search(r"\bmakes (two|three|four) [\w ]*attacks|\btwice\b", printed)
    times = {"two": 2, "three": 3, "four": 4}[several[1] or "two"] if several else 1
    if len(attacks) > times * len(re.findall(r"\bvs", printed)):
        yield "it is rolled too often"
    bonus = saved["attack"]["formula"]
    if attacks and str(bonus).isdecimal() and attacks[0].bonus != int(bonus):
        yield f"its bonus is not {bonus}"
    dealt = [node.amount for x in attacks[:1] for node in x.hit if isinstance(node, Damage)]
    dice = Counter(sides for x in dealt for count, sides in x.dice for _ in range(count))
    in_print = Counter(
        int(sides) for n, sides in re.findall(r"(\d+)d(\d+)", printed) for _ in range(int(n))
    )
    if dice - in_print or len(dealt) > max(1, printed.lower().count("damage")):
        yield "it is dealt too often"
    hit = saved["hit"]
    rolled = re.fullmatch(r"@powBase \+ (\d+)", hit["formula"] or "")
    if dealt and dice and rolled and hit["baseDiceType"].startswith("d"):
        count, sides = int(hit["baseQuantity"]), int(hit["baseDiceType"][1:])
        # In "1d8 + 6 plus 3 fire damage", the record has one of the numbers or their sum.
        plus = re.search(r"plus (?:\d+d\d+ ?\+ ?)?(\d+)(?!d)", printed)
        flat, more = dealt[0].flat, int(plus[1]) if plus else 0
        # In "2d4 damage, or 2d4 + 10 against a grabbed creature", it has the second.
        flats = [flat, flat - more, flat + more, *re.findall(r", or \d+d\d+ \+ (\d+)", printed)]
        if dice[sides] < count or int(rolled[1]) not in map(int, flats):
            yield f"its damage is not {count}d{sides} + {rolled[1]}"


def test_no_basic_attack_is_rolled_or_dealt_twice(shared):
    checked, faults = 0, []
    for record in monsters(shared):
        sheet = read_document(Field(record)).creatures[0].read()
        items = (item["system"] for item in record["items"] if item["type"] == "power")
        cards = (card for card in sheet.cards if not card.has("Part Of"))
        for saved, card in zip(items, cards, strict=False):
            if saved["attack"].get("isBasic"):
                checked += 1
                power = compile_card(card, record["name"], sheet.cards)
                faults += [f"{record['name']}, {card.name}: {x}" for x in faults_in(power, saved)]
    assert checked > 5000
    assert faults == []

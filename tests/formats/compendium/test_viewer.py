"""The offline compendium viewer's data files and pages."""

import json
import lzma
from base64 import b85encode

import pytest

from bloodied.cards.reading import automation
from bloodied.formats.contents import Source
from bloodied.formats.html_text import paragraphs_of
from bloodied.formats.importing import compiled, read_contents
from bloodied.formats.text import MAX_BYTES
from bloodied.model.citation import Citation, Reference
from bloodied.model.errors import BadInput

PUBLISHED = "<br><p class=publishedIn>Published in Weir Almanac, page(s) 12.</p>"
HERON = (
    "<h1 class=monster>Mud Heron<br><span class=type>Medium natural beast</span><br>"
    "<span class=level>Level 3 Lurker<span class=xp> XP 150</span></span></h1>"
    "<table class=bodytable><tr><td><b>HP</b> 40; <b>Bloodied</b> 20<td><b>Initiative</b> +6"
    "<tr><td><b>AC</b> 17, <b>Fortitude</b> 14, <b>Reflex</b> 16, <b>Will</b> 15"
    "<td><b>Perception</b>+4<tr><td><b>Speed</b> 5, fly 8<td>Low-light vision</table>"
    "<h2>Traits</h2><p class='flavor alt'>☼ <b>Mire</b> ✦ <b>Aura</b> 1</p>"
    "<p class=flavorIndent>Any enemy that ends its turn in the aura takes 2 damage.</p>"
    "<h2>Standard Actions</h2><p class='flavor alt'>(⚔) <b>Beak</b> ✦ <b>At-Will</b></p>"
    "<p class=flavorIndent><i>Attack:</i> Melee 2 (one creature); +8 vs. AC</p>"
    "<p class=flavorIndent><i>Hit:</i> 1d8 + 3 damage.</p>"
    "<h2>Minor Actions</h2><p class='flavor alt'>ᗕ <b>Croak</b> (thunder) ✦ Recharge ⚄ ⚅</p>"
    "<p class=flavorIndent><i>Attack:</i> Close blast 3 (enemies in the blast); +6 vs. Will</p>"
    "<p class=flavorIndent><i>Hit:</i> The target is dazed (save ends).</p>"
    "<p class='flavor alt'><b>Str</b> 12 (+2) <b>Dex</b> 17 (+4) <b>Wis</b> 15 (+3)</p>"
    "<p class=flavor>Update (3/2/2011)<br>Beak is longer.</p>" + PUBLISHED
)
VAULT = (
    "<h1 class=encounterpower><span class=level>Bargehand Utility 2</span>Pole Vault</h1>"
    "<p class=flavor><i>You clear 3 squares of water.</i></p><p class=powerstat><b>Encounter</b>"
    " ✦ <b>Martial</b><br><b>Move Action</b> <b>Personal</b></p>"
    "<p class=flavor><b>Effect</b>: You shift 3 squares.</p>"
)
FEAT = (
    "<h1 class=player>Vaulter</h1><p class=flavor><b>Heroic Tier</b><br><b>Prerequisite</b>: Otter"
    f"<br><b>Benefit</b>: You gain the pole vault power.</p>{VAULT}{PUBLISHED}"
)


def batch(category, entries):
    return f'od.reader.jsonp_batch_data(20160803,"{category}",{json.dumps(entries)})'


def packed(text):
    data = bytearray(lzma.compress(text.encode(), lzma.FORMAT_ALONE))
    data[5:13] = len(text.encode()).to_bytes(8, "little")
    return b85encode(data).decode()


def read(text):
    return read_contents(Source("data0.js", text.encode()))


FORMS = {
    "a data file": batch("monster", {"monster1": HERON}),
    "a packed data file": batch("monster", packed(json.dumps({"monster1": HERON}))),
    "a saved page": f"<html><title>A</title><h1>Menu</h1><script>a < b</script>{HERON}<p>Back",
    "pasted markup": HERON,
    "symbols as pictures": HERON.replace("(⚔)", '<img src="symbol/S2.gif">').replace(
        "⚄ ⚅", '<img src="symbol/5a.gif"><img src="symbol/6a.gif">'
    ),
    "pasted text": "\n".join(paragraph.text for paragraph in paragraphs_of(HERON)),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_monster_is_the_same_however_it_was_kept(text):
    [listing] = read(text).creatures
    heron = compiled(listing.read())
    assert (heron.name, heron.level, heron.role, heron.hp) == ("Mud Heron", 3, "lurker", 40)
    assert (heron.speeds, heron.skills) == ({"fly": 8}, {"perception": 4})
    assert [(x.name, x.action, x.basic, x.usage.recharge_on) for x in heron.powers] == [
        ("Mire", None, frozenset(), None),
        ("Beak", "standard", {"melee"}, None),
        ("Croak", "minor", frozenset(), 5),
    ]
    assert {automation(power) for power in heron.powers} == {"full"}


def test_a_power_keeps_its_class_level_book_and_page():
    [card] = read(batch("power", {"power1": VAULT + PUBLISHED})).cards
    assert (card.name, card.flavor) == ("Pole Vault", "You clear 3 squares of water.")
    assert card.citation == Citation("power", "Bargehand", 2, "Weir Almanac", "12")
    assert [line.label for line in card.lines] == ["Recharge", "Action", "Range", "Effect"]


def test_a_feat_grants_the_power_that_is_printed_in_it():
    feat, power = read(FEAT).cards
    assert (feat.citation.sort, feat.lines) == ("feat", ())
    assert feat.citation.grants == (Reference("Pole Vault"),)
    assert (power.name, power.citation.book) == ("Pole Vault", "Weir Almanac")
    assert read(batch("feat", {"feat1": FEAT})).cards == [feat]


def test_a_class_gives_each_of_its_features():
    page = (
        "<h1 class=player>Bargehand</h1><p><b>Hit Points at 1st Level</b>: 12</p>"
        "<h3>BARGEHAND CLASS FEATURES</h3><b>Sea Legs</b><br>You cannot be knocked prone.<br>"
        f"<b>Long Pole</b><br>You gain the pole vault power.{VAULT}Poles are ash.{PUBLISHED}"
    )
    whole, legs, pole = read(batch("class", {"class1": page})).cards
    assert (whole.citation.sort, legs.name, legs.citation.of) == ("class", "Sea Legs", "Bargehand")
    assert pole.citation.grants == (Reference("pole vault"),)


def test_an_item_of_several_levels_is_one_item_for_each():
    page = (
        "<h1 class=mihead>Sleet Cloak<br><span class=milevel>Level 3+ Rare</span></h1>"
        "<p class=miflavor>It drips.</p><table class=magicitem><tr><td>Lvl 3<td>+1<td>680 gp"
        "<td>Lvl 13<td>+3<td>17,000 gp</table><p class=mistat><b>Neck Slot</b></p>"
        "<h2 class=mihead>Property</h2><p class=mistat>You have resist 5 cold.</p>"
        "<h2 class=mihead>Power ✦ Daily (Minor Action)</h2><p class=mistat>You shift 2 squares.</p>"
    )
    low, high = read(batch("item", {"item1": page + PUBLISHED})).gear
    assert (low.name, high.name, high.citation.level) == ("Sleet Cloak +1", "Sleet Cloak +3", 13)
    assert [card.name for card in low.cards] == ["Sleet Cloak", "Sleet Cloak Power - Daily"]


def test_a_trap_is_a_trap():
    page = (
        "<h1 class=trap>Plank<br><span class=type>Trap</span><br><span class=level>Level 2 Warder"
        "<span class=xp> XP 125</span></span></h1><p class=flavor><i>A plank swings down.</i></p>"
        "<span class=trapblocktitle>Perception</span>"
        "<span class=trapblockbody>DC 18: A wire.</span>"
        "<span class=trapblocktitle>Trigger</span><span class=trapblockbody>The trap attacks when a"
        " creature enters its square.</span><span class=trapblocktitle>Attack</span>"
        "<span class=trapblockbody><b>Opportunity Action</b> <b>Melee</b></span>"
        "<span class=trapblockbody><b>Attack: </b>+7 vs. AC</span>"
        "<span class=trapblockbody><b>Hit: </b>1d8 damage.</span>"
    )
    sheet = read(batch("trap", {"trap1": page + PUBLISHED})).creatures[0].read()
    assert (sheet.creature.kind, sheet.creature.level) == ("trap", 2)
    assert sheet.cards[1].lines[0].text == "Perception DC 18: A wire."
    assert [x.label for x in sheet.cards[0].lines] == [
        "Action",
        "Trigger",
        "Range",
        "Attack",
        "Hit",
    ]


def test_indexes_and_lore_are_only_counted():
    assert read('od.reader.jsonp_catalog(20130616,{"monster":2})').passed_over == {"indexes": 1}
    assert read(batch("deity", {"deity1": "", "deity2": ""})).passed_over == {"deities": 2}


def test_one_bad_entry_is_listed_and_stops_nothing():
    entries = {"monster1": "<h1 class=monster>Blank</h1>", "monster2": 7, "monster3": HERON}
    contents = read(batch("monster", entries))
    assert [listing.name for listing in contents.creatures] == ["Mud Heron"]
    assert [skipped.where for skipped in contents.skipped] == ["monster1, Blank", "monster2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FORMS["a data file"][:400], "damaged or cut short"),
        (batch("monster", "not packed"), "damaged or cut short"),
        (batch("monster", packed(" " * (MAX_BYTES + 1))), "unpacks to over the limit"),
    ],
    ids=["cut short", "not packed", "too large"],
)
def test_a_damaged_data_file_says_so(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)

"""Foundry documents that print whole cards, as a compendium's do."""

import json
from html import escape

import pytest

from bloodied.cards.compiler import compile_card
from bloodied.cards.reading import automation
from bloodied.formats.contents import Source
from bloodied.formats.importing import compiled, read_contents
from bloodied.model.citation import Citation, Reference

PUBLISHED = "<p>Published in Weir Almanac, page(s) 21, Lock Lore, page(s) 3. </p>"
FLAVOR = '<p class="flavour"><i>You shove the raft 2 squares downstream.</i></p>'


def basics(*texts):
    return "".join(f'<p class="power-basics">{text}</p>' for text in texts)


def plain(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def item(name, kind, html, **system):
    key = {"_key": "!items!abc"}
    return {"name": name, "type": kind, "system": {"description": {"value": html}, **system}, **key}


def read(*documents):
    return read_contents(Source("pack.json", json.dumps(documents).encode()))


def card_of(*document, **system):
    [card] = read(item(*document, **system)).cards
    return card


def entries(card):
    return [f"{line.label}: {line.text}" for line in card.lines]


def button(title, *rules):
    html = f'<p style="color:white;">{title}</p>{plain(*rules)}'
    return f'<tr><td><p style="color:white;">[[/roll 0#{escape(html, quote=False)}]] {title}</p>'


def monster(*items, listed="", printed=(), name="Mud Heron"):
    biography = f"<table><tr><td><b>HP</b> 40{listed}</td></tr></table><h4><b>Standard</b></h4>"
    system = {
        "biography": biography + "".join(printed),
        "attributes": {"hp": {"max": 40}},
        "defences": {key: {"base": 15} for key in ("ac", "fort", "ref", "wil")},
        "details": {"level": 3},
        "movement": {"base": {"base": 5}},
    }
    actor = {"name": name, "type": "NPC", "items": items, "system": system}
    return read(actor).creatures[0].read()


BEAK = [
    "Action: Standard",
    "Recharge: At-Will",
    "Range: Melee 2",
    "Attack: +8 vs AC",
    "Hit: 1d8+3 damage.",
]


@pytest.mark.parametrize(
    "html",
    [
        basics("<b>At-Will</b>", "<b>Standard</b>", "<b>Reach</b> 2", "+8 vs AC; 1d8+3 damage."),
        basics("<b>At-Will</b>", "<b>Standard, At-Will</b>", "+8 vs AC; 1d8+3 damage. Reach 2"),
        basics("<b>At-Will</b>", "<b>Standard</b>", "<b>Attack: </b><b>Melee</b> 2", "+8 vs AC")
        + plain("<b>Hit : </b> 1d8+3 damage."),
        plain("<strong>Standard, At-Will</strong>", "Reach 2; +8 vs AC; 1d8+3 damage."),
    ],
)
def test_a_basic_attack_is_rolled_and_dealt_once(html):
    saved = {"attack": {"isAttack": True, "formula": "8"}, "hit": {"formula": "1d8 + 3"}}
    sheet = monster(item("Beak", "power", plain("<i>Basic Attack</i>") + html, **saved))
    [card] = sheet.cards
    assert (sorted(entries(card)), card.basic) == (sorted(BEAK), "melee")
    assert automation(compiled(sheet).powers[0]) == "full"


def test_a_note_on_the_roll_is_put_back_beside_it():
    html = basics("<b>Standard</b>", "+8 vs AC; (+9 while bloodied)1d8+3 damage.")
    [card] = monster(item("Beak", "power", html)).cards
    assert entries(card)[-2:] == ["Attack: +8 vs AC (+9 while bloodied)", "Hit: 1d8+3 damage."]


def test_the_event_of_a_recharge_is_no_trigger():
    heading = basics("ColdFire", "<b>Minor, Recharges When First Bloodied</b>")
    html = heading + basics("<b>Trigger: </b> When first bloodied") + plain("The heron shifts 2.")
    [card] = monster(item("Flap", "power", html)).cards
    assert [line.label for line in card.lines] == ["Action", "Recharge", "Effect"]
    assert card.keywords == ("Cold", "Fire")


def test_a_trigger_loses_the_usage_that_trails_it():
    trigger = "<b>Trigger: </b> When first bloodied, encounter"
    html = basics("<b>Encounter</b>", "<b>Free</b>", "<b>Close</b> burst 1", trigger)
    [card] = monster(item("Splash", "power", html + plain("+6 vs Reflex; 4 damage."))).cards
    assert entries(card)[2:5] == [
        "Trigger: When first bloodied",
        "Range: Close burst 1",
        "Attack: +6 vs Reflex",
    ]


def test_the_biography_gives_back_the_terms_that_an_item_lost():
    rules = "+8 vs AC; 2d8+3 damage."
    stab = item("Stab", "power", basics("<b>Recharge</b> 6", rules))
    fury = item("Fury", "feature", plain("The heron gains a +2 bonus to attack rolls."))
    printed = [
        button("⚔ <b>Stab</b> (standard; requires a spear, recharge ⚅", rules),
        button("<b>Fury</b> (while bloodied)", "The heron gains a +2 bonus to attack rolls."),
    ]
    stab, fury = monster(stab, fury, printed=printed).cards
    assert entries(stab)[:2] == ["Action: standard", "Requirement: requires a spear"]
    assert entries(fury)[0] == "Requirement: while bloodied"


@pytest.mark.parametrize(
    ("tag", "damage"), [("strong", "2d8+3"), ("b", "3d8+9")], ids=["in the editor", "by a script"]
)
def test_an_item_that_was_edited_wins_over_the_biography(tag, damage):
    html = basics(f"<{tag}>Minor</{tag}>", f"+8 vs AC; {damage} damage.")
    printed = [button("⚔ <b>Stab</b> (standard, at-will)", "+8 vs AC; 2d8+3 damage.")]
    [card] = monster(item("Stab", "power", html), printed=printed).cards
    assert (entries(card)[0], entries(card)[-1]) == ("Action: Minor", f"Hit: {damage} damage.")


def test_two_powers_of_one_name_under_one_button_stay_two():
    near, far = "+8 vs AC; 1d6+3 damage.", "Ranged 5; +8 vs AC; 1d4+1 damage."
    second = "➶ <b>Dart</b> (standard, at-will)"
    printed = [button("(⚔) <b>Dart</b> (standard, at-will)", near, second, far)]
    darts = [item("Dart", "power", basics("<b>Standard</b>", text)) for text in (far, near)]
    cards = monster(*darts, printed=printed).cards
    assert [(entries(card)[2], card.basic) for card in cards] == [
        ("Range: Ranged 5", None),
        ("Range: Melee 1", "melee"),
    ]


def test_the_entries_of_a_branch_are_not_taken_for_the_powers_own():
    html = basics("<b>Standard</b>") + plain(
        "<b>Effect: </b>The heron uses one of these calls.",
        "<b>1. Low Call: </b><b>Ranged</b> 5",
        "+6 vs. Will; the target is slowed (save ends).",
        "<b>First Failed Saving Throw: </b>The target is stunned (save ends).",
    )
    [card] = monster(item("Calls", "power", html)).cards
    assert [line.label for line in card.lines] == ["Action", "Effect", "1. Low Call"]


def test_every_statistic_of_the_print_arrives():
    listed = (
        "<br><b>Regeneration</b> 10<hr><b>Resist</b> 5 cold <b>Vulnerable</b> fire (if the heron"
        " takes fire damage, it does not regenerate) </td><td><b>Speed</b> 5 see also flap, fly 8"
        " (hover)</td><td><b>Senses</b> Darkvision<br></td><td><b>Equipment</b> reed cloak ."
    )
    stopped = "If the heron takes fire damage, its regeneration does not function until the end"
    trait = item("Regeneration 10", "feature", plain(f"{stopped} of its next turn."))
    heron = compiled(monster(trait, listed=listed))
    assert (heron.speed, heron.speeds, heron.resist) == (5, {"fly": 8}, {"cold": 5})
    assert {"hover", "darkvision"} <= heron.tags
    assert [thing.name for thing in heron.carrying] == ["reed cloak"]
    [regeneration] = heron.powers
    assert regeneration.card.lines[0].text.startswith("It has regeneration 10. If the heron")
    assert automation(regeneration) == "full"


def test_a_trap_keeps_its_prose_as_notes_and_its_trigger_on_its_attack():
    checks = "<p><b>Perception</b><br><ul><li>DC 18: A wire.</li></ul></p>"
    checks += "<p><b>Trigger</b><br>A creature enters a trapped square.</p>"
    attack = plain("<b>Opportunity Action</b>", "<b>Melee</b>", "<b>Attack: </b>+7 vs. AC")
    items = [
        item("Description", "feature", FLAVOR + plain("<b>Trap:</b> A plank swings down.")),
        item("Checks & Triggers", "feature", checks),
        item("Attack", "power", attack + plain("<b>Hit: </b> 1d8 damage.") + PUBLISHED),
    ]
    system = {"languages": {"spoken": {"value": ["KeyAbsent"]}}, "details": {"level": 2}}
    actor = {"name": "Plank", "type": "NPC", "items": items, "system": system}
    sheet = read(actor).creatures[0].read()
    trap, [card, detect, about] = sheet.creature, sheet.cards
    assert (trap.kind, trap.speed, trap.citation.book) == ("trap", 0, "Weir Almanac")
    assert not trap.is_draft
    assert entries(detect) == ["Detect: Perception DC 18: A wire."]
    assert entries(about)[-1] == "Trap: A plank swings down."
    assert entries(card)[1] == "Trigger: A creature enters a trapped square."


def test_a_traps_attack_is_read_without_colons_and_with_two_actions():
    checks = "<p><b>Trigger</b><br>When a creature enters the trap, it attacks.</p>"
    lines = ("Immediate Reaction or Standard Action", "Ranged 8", "Targets One creature")
    attack = plain(*lines, "Attack: +7 vs. AC", "Hit: 3 damage.", "Effect The target is slowed.")
    items = [item("Checks & Triggers", "feature", checks), item("Attack", "power", attack)]
    system = {"languages": {"spoken": {"value": ["KeyAbsent"]}}, "details": {"level": 2}}
    actor = {"name": "Plank", "type": "NPC", "items": items, "system": system}
    reaction, on_turn, start = read(actor).creatures[0].read().cards
    assert entries(on_turn) == [
        "Action: Standard Action",
        "Range: Ranged 8",
        "Target: One creature",
        "Attack: +7 vs. AC",
        "Hit: 3 damage.",
        "Effect: The target is slowed.",
    ]
    assert reaction.has("Trigger")
    assert start.has("Activation")


JAB = (
    FLAVOR
    + basics("<b>Encounter ✦ Martial, Weapon</b>", "<b>Standard Action</b><b> • Melee</b> weapon")
    + plain("<b>Prerequisite:</b> You must be trained in Athletics.")
    + basics("<b>Target:</b> One creature", "<b>Attack:</b> Strength vs. AC")
    + plain("<b>Hit:</b> 2[W] damage.", "Update (3/2/2011)", "Dice changed from 3[W].")
    + PUBLISHED
)


def test_a_heros_power_is_its_rules_and_nothing_else():
    card = card_of("Bargehand 03-Boathook Jab", "power", JAB, subName="Bargehand Attack 3")
    assert (card.name, card.keywords) == ("Boathook Jab", ("Martial", "Weapon"))
    assert card.citation == Citation("power", "Bargehand", 3, "Weir Almanac", "21")
    assert card.flavor.startswith("You shove the raft")
    assert entries(card)[-1] == "Hit: 2[W] damage."
    assert automation(compile_card(card)) == "full"


@pytest.mark.parametrize(
    ("title", "standing", "name", "of"),
    [
        ("Eel-Catcher 11-Two-Prong Jab", "Eel-Catcher Attack 11", "Two-Prong Jab", "Eel-Catcher"),
        ("Otter Power-Slide", "Otter Racial Power", "Slide", "Otter"),
        ("Bargehand 02-Brace (Bargehand)", "Bargehand Utility 2", "Brace", "Bargehand"),
        (
            "Half Bargehand-Brace (Hybrid)",
            "Half Bargehand Feature",
            "Brace (Hybrid)",
            "Half Bargehand",
        ),
        ("Mill-Race Attack", "", "Mill-Race Attack", ""),
    ],
)
def test_a_power_has_its_printed_name(title, standing, name, of):
    card = card_of(title, "power", JAB, subName=standing)
    assert (card.name, card.citation.of) == (name, of)


def test_a_range_that_is_not_known_does_not_cost_a_power_its_action():
    card = card_of("Jab", "power", JAB.replace("Melee</b> weapon", "Astride</b> the weir"))
    assert {"Action: Standard Action", "Range: Astride the weir"} <= set(entries(card))


LINK = "<p>@UUID[Compendium.weir.module-powers.abc]{Bargehand 02-Pole Vault}</p>"


@pytest.mark.parametrize(
    ("html", "rules", "grants"),
    [
        (
            plain("You gain the pole vault power.") + LINK,
            [],
            [Reference("Pole Vault", "Bargehand")],
        ),
        (
            plain("You ignore difficult terrain.", "In addition, you gain the Wade power."),
            ["Effect: You ignore difficult terrain."],
            [Reference("Wade")],
        ),
        (plain("Choose one of these powers.") + LINK, ["Effect: Choose one of these powers."], []),
    ],
)
def test_a_feature_brings_the_powers_that_it_gives_outright(html, rules, grants):
    card = card_of("River Legs (11th level)", "feature", html, featureType="path")
    assert (card.name, card.citation.level, entries(card)) == ("River Legs", 11, rules)
    assert list(card.citation.grants) == grants


def test_a_feat_is_its_benefit():
    html = plain("<b>Prerequisite: </b>Otter", "<b>Benefit: </b>You gain a +1 bonus to speed.")
    card = card_of("Fleet", "feature", html + PUBLISHED, featureType="feat")
    assert (card.citation.sort, card.flavor) == ("feat", "Prerequisite: Otter")
    assert entries(card) == ["Effect: You gain a +1 bonus to speed."]


def test_a_paths_page_is_its_features_and_its_lore_is_flavor():
    html = plain("Pilots know every shoal.", "<b>PILOT PATH FEATURES</b>")
    html += plain("<b>Sounding (11th level)</b>", "You gain a +2 bonus to Reflex.")
    card = card_of("Pilot Paragon Path", "feature", html, featureType="path")
    assert (card.name, card.citation.sort) == ("Pilot", "path")
    assert entries(card) == ["Feature: Sounding (11th level): You gain a +2 bonus to Reflex."]
    assert card.flavor.startswith("Pilots know every shoal.")


def test_a_disease_has_its_stages():
    html = plain("<b>Stage 0</b>: Cured.<br><b>Stage 1</b>: The target is weakened.")
    card = card_of("Marsh Ague Disease", "feature", html, featureType="other", level=4)
    assert (card.name, card.citation.sort, card.citation.level) == ("Marsh Ague", "disease", 4)
    assert [line.label for line in card.lines] == ["Stage 0", "Stage 1"]


CLOAK_POWER = plain(
    "<b>Power (Cold) ✦ Daily (Free Action)</b>",
    "Use this power when an enemy hits you. That enemy takes 3 cold damage.",
    "<b>Level 13 or 18</b>: 6 cold damage.",
    "<b>Level 23</b>: 9 cold damage.",
)


def test_an_item_has_its_property_and_the_powers_of_its_own_level():
    html = FLAVOR + plain("<b>Neck Slot</b>: Rare", "<b>Property:</b>", "You ignore water.")
    [gear] = read(item("Sleet Cloak +4", "equipment", html + CLOAK_POWER, level="18")).gear
    trait, power = gear.cards
    assert (gear.citation.of, gear.citation.level) == ("Sleet Cloak", 18)
    assert (trait.name, entries(trait)) == ("Sleet Cloak", ["Effect: You ignore water."])
    assert (power.name, power.keywords) == ("Sleet Cloak Power - Daily", ("Cold",))
    assert entries(power)[2:] == [
        "Trigger: when an enemy hits you",
        "Effect: That enemy takes 3 cold damage.",
        "Item Level 13 or 18: 6 cold damage.",
    ]


def test_an_items_level_is_never_taken_for_its_users():
    card = card_of("Sleet Cloak Power - Daily", "power", CLOAK_POWER)
    assert card.citation.of == "Sleet Cloak"
    ways = compile_card(card).options
    assert [(way.option, way.requirements) for way in ways[1:]] == [
        ("level 13", ()),
        ("level 23", ()),
    ]


def test_what_is_of_no_use_in_a_fight_is_only_counted():
    contents = read(
        item("Old Weir", "feature", plain("<b>Type: </b>God"), featureType="other"),
        item("Ferry Born", "feature", plain("You grew up afloat."), featureType="background"),
        {"name": "Tides", "pages": [], "_key": "!journal!abc"},
        {"name": "Level 3", "type": "Actor", "_key": "!folders!abc"},
    )
    assert contents.passed_over == {"deities": 1, "backgrounds": 1, "journals": 1}
    assert contents.cards == contents.creatures == contents.skipped == []


def test_a_trait_whose_condition_is_not_understood_does_not_apply_unasked():
    rules = "The heron gains a +2 bonus to attack rolls."
    printed = [button("<b>Fury</b> (while its nest is threatened)", rules)]
    [fury] = compiled(monster(item("Fury", "feature", plain(rules)), printed=printed)).powers
    assert (fury.states, set(fury.manual_text)) == ((), {"while its nest is threatened", rules})


def test_a_features_table_is_one_passage():
    table = "<table><tr><td>Level<td>Damage<tr><td>1-10<td>1d4<tr><td>11-20<td>2d4</table>"
    card = card_of("Undertow", "feature", plain("You drag foes.") + table, featureType="class")
    assert entries(card) == ["Effect: You drag foes. Level Damage, 1-10 1d4, 11-20 2d4."]


def spread(*rules):
    return monster(item("Jab", "power", basics("<b>Standard, At-Will</b>", *rules)))


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("+8 vs ; 2d6+5 damage.. The heron pecks twice.", ["Effect: The heron pecks twice."]),
        ("+8 vs or (whichever is lower); . The heron wades.", ["Effect: The heron wades."]),
        ("+8 vs ; 2d6+5 damage.. 4 damage.", ["Effect: +8 vs ; 4 damage."]),
        (
            "Reach 2; +8 vs Will; . the target is dazed.",
            ["Range: Melee 2", "Attack: +8 vs Will", "Hit: the target is dazed."],
        ),
        (
            "Reach 2; +8 vs AC; (targets one wet enemy)4 damage. Eff ect: It ﬂaps.",
            [
                *("Range: Melee 2", "Target: one wet enemy", "Attack: +8 vs AC"),
                *("Hit: 4 damage.", "Effect: It flaps."),
            ],
        ),
        (
            "+8 vs AC; ((+9 while wet))4 damage. Close blast 2",
            ["Range: Close blast 2", "Attack: +8 vs AC (+9 while wet)", "Hit: 4 damage."],
        ),
    ],
)
def test_an_attack_line_that_was_assembled_from_fields_is_mended(printed, expected):
    assert entries(spread(printed).cards[0])[2:] == expected


def test_each_attack_that_a_power_lists_is_a_card_that_is_part_of_it():
    glare, hot, dull = spread(
        "The heron uses one glare.",
        "1, 2—Hot Glare (Fire): Ranged 5; +6 vs. Will; 4 fire damage.",
        "3—Dull Glare: Ranged 5; +6 vs. Will; the target is slowed (save ends).",
        "First Failed Save: The target is dazed (save ends).",
    ).cards
    assert entries(glare)[2:] == [
        "Effect: The heron uses one glare.",
        "Part: 1, 2—Hot Glare (Fire)",
        "Part: 3—Dull Glare",
    ]
    assert (hot.name, hot.keywords, dull.name) == ("Hot Glare", ("Fire",), "Dull Glare")
    assert entries(hot) == [
        *("Action: Standard", "Recharge: At-Will", "Part Of: Jab", "Range: Ranged 5"),
        *("Attack: +6 vs. Will", "Hit: 4 fire damage."),
    ]
    assert dull.lines[-1].label == "First Failed Save"


@pytest.mark.parametrize(
    ("above", "needs"), [("Save ends", []), ("While wet", ["Requirement: While wet"])]
)
def test_a_bracket_that_is_printed_above_an_aura_does_not_hide_it(above, needs):
    rule = "An enemy that ends its turn in the aura is slowed (save ends)."
    [card] = monster(item("Reek", "feature", plain(above, "Aura 2", rule))).cards
    assert (entries(card), card.keywords) == (["Aura: 2", *needs, f"Effect: {rule}"], ())


@pytest.mark.parametrize(
    ("listed", "resist", "rules"),
    [
        ("5 acid and 4 cold", {"acid": 5, "cold": 4}, []),
        ("5 cold (see thick down)", {"cold": 5}, []),
        ("5 cold (if it is chilled, it hops)", {"cold": 5}, ["If it is chilled, it hops"]),
        ("5 cold. When it is hit, it hops, then", {"cold": 5}, ["When it is hit, it hops, then"]),
        ("5 cold (while it stands in deep water)", {}, ["Resist: 5 cold (while it stands in"]),
    ],
)
def test_a_resistance_is_a_statistic_and_a_sentence_beside_it_is_a_trait(listed, resist, rules):
    sheet = monster(listed=f"<hr><b>Resist</b> {listed}")
    assert sheet.creature.resist == resist
    assert [card.lines[0].text[:34] for card in sheet.cards] == rules


def test_the_attack_in_an_items_effect_has_entries_of_its_own():
    rules = "Make an attack: Ranged 4/8; +6 vs. Reflex; on a hit, 5 acid damage; on miss, 2 damage."
    html = plain("Power ✦ Consumable (Standard Action)", rules, "Level 9: 8.", "Level 14: 11.")
    card = card_of("Sour Jar (Level 9) Power - Consumable", "power", html)
    assert entries(card)[2:] == [
        *("Range: Ranged 4/8", "Attack: +6 vs. Reflex", "Hit: 5 acid damage", "Miss: 2 damage."),
        "Item Level 9: 8.",
    ]
    assert card.citation.level == 9


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("You can use this power when you fall. You", "Trigger: when you fall"),
        ("Use this power while wet. You", "Requirement: while wet"),
        ("When you fall, You", "Trigger: When you fall"),
    ],
)
def test_an_items_first_sentence_may_say_when_it_is_used(opening, expected):
    html = plain("Power ✦ Daily (Free Action)", f"{opening} shift 1 square.")
    card = card_of("Reed Boots Power - Daily", "power", html)
    assert entries(card)[2:] == [expected, "Effect: You shift 1 square."]


@pytest.mark.parametrize(
    ("title", "usage"),
    [
        (["<b>Spit</b> (acid) ✦ At-Will acid"], "At-Will"),
        (["Spit (acid) ✦ At-Will 1/round while wet"], "At-Will 1/round while wet"),
        (["<b>Spit</b> (standard,", "at-will) ✦ acid"], "at-will"),
    ],
)
def test_a_title_that_is_misprinted_keeps_its_terms_out_of_the_rules(title, usage):
    rule = "Effect: The heron spits."
    [card] = monster(item("Spit", "power", basics(rule)), printed=[button(*title, rule)]).cards
    assert (entries(card)[1:], card.keywords) == ([f"Recharge: {usage}", rule], ("acid",))

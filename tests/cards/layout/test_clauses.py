"""Each clause of a run-in power gets the label of what it is."""

import pytest

from bloodied.cards.layout import read_card

NIP = "Attack=+2 vs AC | Hit=3 damage."


def entries(body, title="† Nip (standard)"):
    card = read_card(f"{title}\n{body}")
    assert read_card(str(card)).lines == card.lines
    told = " | ".join(f"{line.label}={line.text}" for line in card.lines)
    return told.removeprefix("Action=standard | ")


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        (
            "The newt makes a charge attack:",
            "Effect=The newt makes a charge attack | Range=Melee 1",
        ),
        ("The newt coughs. Close blast 3;", "Effect=The newt coughs. | Range=Close blast 3"),
        (
            "The newt attacks the target; reach 2; targets the foe that woke it;",
            "Effect=The newt attacks the target | Range=Melee 2 | Target=the foe that woke it",
        ),
        (
            "The newt hops. When it enters a foe's space, it stamps;",
            "Effect=The newt hops. When it enters a foe's space, it stamps | Range=Melee 1",
        ),
        ("Close burst 1 or close blast 4;", "Range=Close burst 1 or close blast 4"),
        (
            "Area burst 1 centered on a lily pad (enemies in the burst);",
            "Range=Area burst 1 centered on a lily pad | Target=enemies in the burst",
        ),
        ("4/8;", "Range=Ranged 4/8"),
        ("Targets a foe taking fire damage;", "Range=Melee 1 | Target=a foe taking fire damage"),
        ("Tiny or Small target only;", "Range=Melee 1 | Target=Tiny or Small target only"),
        ("Tadpole form only;", "Requirement=Tadpole form only | Range=Melee 1"),
        ("Requires a reed; reach 2;", "Requirement=Requires a reed | Range=Melee 2"),
        (
            "Close burst 2; targets enemies; sleeping creatures are immune;",
            "Range=Close burst 2 | Target=enemies; sleeping creatures are immune",
        ),
    ],
)
def test_what_stands_before_the_roll(opening, expected):
    assert entries(f"{opening} +2 vs AC; 3 damage.") == f"{expected} | {NIP}"


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("3 damage. Hit or Miss: It hops.", f"{NIP} | Effect=It hops."),
        ("3 damage Miss: Half damage.", f"{NIP[:-1]} | Miss=Half damage."),
        ("on a hit, 3 damage; on a miss, 1 damage.", f"{NIP[:-1]} | Miss=1 damage."),
        ("enemies only; 3 damage.", f"Target=enemies only | {NIP}"),
        (
            "with a +1 bonus in mud; 3 damage.",
            "Attack=+2 vs AC, with a +1 bonus in mud | Hit=3 damage.",
        ),
        (
            "3 damage. Secondary Attack Close burst 1; targets enemies; +1 vs Will; 2 damage.",
            f"{NIP} | Secondary Target=Close burst 1, enemies | Secondary Attack=+1 vs Will"
            " | Hit=2 damage.",
        ),
    ],
)
def test_what_follows_the_roll(results, expected):
    assert entries(f"+2 vs AC; {results}") == f"Range=Melee 1 | {expected}"


def test_a_sentence_after_a_monsters_roll_is_a_special_entry():
    body = "Attack: Melee 1 (one creature); +2 vs. AC. The newt rolls twice.\nHit: 3 damage."
    assert entries(body) == (
        "Range=Melee 1 | Target=one creature | Attack=+2 vs. AC | Special=The newt rolls twice."
        " | Hit=3 damage."
    )


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        (
            "when it drops to 0 hit points",
            "Action=No Action | Trigger=when it drops to 0 hit points",
        ),
        ("free; usable when it is hit", "Action=free | Trigger=when it is hit"),
        ("minor; usable when wet", "Action=minor | Requirement=usable when wet"),
        ("free, after it bites", "Action=free | Trigger=after it bites"),
        ("minor, at-will, 1/round", "Action=minor | Recharge=at-will, 1/round"),
        (
            "move or opportunity; must be wet",
            "Action=move or opportunity | Requirement=must be wet",
        ),
        ("minor; must be wet", "Action=minor | Requirement=must be wet"),
        ("minor; not usable while dry", "Action=minor | Requirement=not usable while dry"),
        ("minor; eft form only", "Action=minor | Requirement=eft form only"),
    ],
)
def test_the_terms_of_a_title(terms, expected):
    assert entries("The newt hops.", f"Hop ({terms})") == f"{expected} | Effect=The newt hops."


def test_an_effect_that_is_a_roll_over_a_hit_is_the_attack():
    body = "Trigger: It is hit Effect: Close burst 1 (enemies); +2 vs AC\nHit: 3 damage."
    assert entries(body) == f"Trigger=It is hit | Range=Close burst 1 | Target=enemies | {NIP}"


def test_a_bracket_that_opens_an_aura_is_an_entry_of_its_own():
    assert entries("(not active while dry); foes in it slip.", "Slime aura 2;") == (
        "Aura=2 | Requirement=not active while dry | Effect=foes in it slip."
    )


@pytest.mark.parametrize(
    ("printed", "flavor"),
    [
        ("the target catches pond pox (page 31).", "(page 31)"),
        ("the target catches pond pox (see below).", "(see below)"),
        ("the target catches pond pox; see also slick skin.", "(see also slick skin)"),
        ("no attack roll; the target catches pond pox.", "no attack roll"),
    ],
)
def test_words_that_hold_no_rule_are_kept_with_the_flavor(printed, flavor):
    card = read_card(f"Spit (standard)\nRanged 5; {printed}")
    assert (card.lines[-1].text, card.flavor) == ("the target catches pond pox.", flavor)

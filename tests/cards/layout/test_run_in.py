import pytest

from bloodied.cards.layout import read_card


def entries(text):
    card = read_card(text)
    assert read_card(str(card)) == card
    return " | ".join(f"{line.label}={line.text}" for line in card.lines)


def test_a_monsters_power_is_split_into_entries():
    text = (
        "‡\t**Pincer** (standard, refresh 5, 6) ● **Weapon, Acid**\n"
        "Reach 2; +9 vs AC (must be hidden); 2d6+1 damage; it hisses. *Miss:* 2 damage."
    )
    assert entries(text) == (
        "Action=standard | Recharge=refresh 5, 6 | Range=Melee 2 | Requirement=must be hidden"
        " | Attack=+9 vs AC | Hit=2d6+1 damage; it hisses. | Miss=2 damage."
    )
    assert read_card(text).keywords == ("Weapon", "Acid")


@pytest.mark.parametrize(
    ("title", "basic", "range_"),
    [
        ("‡ Nip (standard, at-will)", "melee", "Melee 1"),
        ("† Nip (standard, at-will)", None, "Melee 1"),
        ("⤢ Nip (standard, at-will)", "ranged", "Ranged"),
        ("∢ Nip (standard, at-will)", None, "Near"),
        ("m Nip (standard; at will)", "melee", "Melee 1"),
        ("M Nip (standard; at will)", None, "Melee 1"),
        ("Nip (basic melee; standard; at will)", "melee", "Melee 1"),
        ("[Melee basic] Nip\n(standard; at will)", "melee", "Melee 1"),
    ],
)
def test_the_glyph_marks_a_basic_attack_and_gives_the_kind_of_range(title, basic, range_):
    card = read_card(f"{title}\n+3 vs. AC; 4 damage.")
    assert (card.name, card.basic, card.lines[2].text) == ("Nip", basic, range_)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("When it is hit: It hops.", "Trigger=When it is hit | Effect=It hops."),
        ("The newt is hit; it hops.", "Trigger=The newt is hit | Effect=it hops."),
        ("When it is hit, it hops.", "Trigger=When it is hit | Effect=it hops."),
        ("If hit, burned, or cut, it hops.", "Effect=If hit, burned, or cut, it hops."),
        (
            "When the newt is hit; +1 vs Will; dazed.",
            "Trigger=When the newt is hit | Range=Melee 1 | Attack=+1 vs Will | Hit=dazed.",
        ),
        (
            "Near burst 1; +1 vs Will (the newt is hit); dazed.",
            "Range=Near burst 1 | Trigger=the newt is hit | Attack=+1 vs Will | Hit=dazed.",
        ),
    ],
)
def test_a_reactions_trigger_is_found_only_where_it_is_plain(body, expected):
    assert entries(f"Hop (reaction)\n{body}") == f"Action=reaction | {expected}"


def test_a_trigger_in_the_brackets_keeps_its_commas():
    assert entries("Hop (immediate interrupt, when hit, or missed; recharge 5,6)\nIt hops.") == (
        "Action=immediate interrupt | Trigger=when hit, or missed | Recharge=recharge 5,6"
        " | Effect=It hops."
    )


@pytest.mark.parametrize(
    "body",
    [
        "Near arc 3, foes only; +2 vs Will; 3 damage.",
        "Near arc 3; +2 vs Will (enemies only); 3 damage.",
        "Near arc 3; one creature you can see; +2 vs Will; 3 damage.",
    ],
)
def test_targets_stand_after_the_range_or_the_roll(body):
    labels = [line.label for line in read_card(f"Bray (standard)\n{body}").lines]
    assert labels == ["Action", "Range", "Target", "Attack", "Hit"]


@pytest.mark.parametrize(
    "body",
    [
        "If a foe sneezes, the newt lunges. +2 vs AC; 3 damage.",
        "At the start of its next turn, the newt bursts: close burst 1; +2 vs AC; 3 damage.",
        "Pick a ray. Red: +2 vs AC; 3 damage. Blue: +2 vs Will; 1 damage.",
    ],
)
def test_a_roll_that_depends_on_its_sentence_stays_in_it(body):
    assert entries(f"† Lunge (standard)\n{body}") == f"Action=standard | Effect={body}"


@pytest.mark.parametrize("name", ["Bite (Young Newt)", "Recharge", "Think Twice!"])
def test_a_name_may_look_like_something_else(name):
    assert read_card(f"**{name}** (swift, at-will)\nIt hops.").name == name


@pytest.mark.parametrize(
    "title", ["*Fug (Poison) aura 2:*", "*Fug (Poison) aura 2*", "Fug (Poison) aura 2;"]
)
def test_an_aura_is_a_card(title):
    card = read_card(f"{title} Foes cough.")
    assert (card.name, card.keywords) == ("Fug", ("Poison",))
    assert entries(str(card)) == "Aura=2 | Effect=Foes cough."


def test_a_power_or_a_trait_may_be_all_on_one_line():
    card = read_card("Nip (standard; at-will) ✦ Fire, Fear +5 vs AC; 3 damage")
    assert (card.keywords, card.lines[-1].text) == (("Fire", "Fear"), "3 damage")
    assert entries("Tough Hide: It never bruises.") == "Effect=It never bruises."

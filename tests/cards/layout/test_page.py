import textwrap

import pytest

from bloodied.cards.layout import read_card, read_cards, read_page
from bloodied.model.errors import BadInput

CARDS = [
    "Tip the boat\n\nOver you go\n\nAction: Standard\n"
    "Range: Melee 1 ♦ Target: One creature that stands at least 2 squares from dry land\n"
    "Attack: +4 vs. Reflex\n\nHit: The target falls prone and drops whatever it holds."
    " Each of its allies gasps. You can row 1 square as a free action.",
    "Fire\n\nYou light the small brass lamp that hangs from the bow\n\nRadiant\n\n"
    "Action: Minor\n\nEffect: Choose one\n\n• You glow until the end of the encounter or until"
    " the lamp is put out\n• You hide",
    "Bail\n\nAll Hands On Deck!\n\nAction: Free (Trigger: You are hit)\n\nEffect: You bail",
    "Hex (Minor)\nAction: Minor\nEffect: You scowl.",
    "Scull\nMove Action\nEffect: You shift 1 square.",
    "Sea Legs\n\nYou gain a +2 bonus to saving throws.",
    "Spray\n\nAura 1\n\nEffect: Enemies in the aura are slowed.",
    "† Oar (standard, at-will)\n+4 vs AC; 3 damage.",
]
PAGE = "\n\n".join(
    [
        "The River Folk",
        "Those who pole the barges learn these tricks young, and never forget them.",
        "Standard Action Powers",
        CARDS[0],
        "Minor Actions",
        *CARDS[1:],
        "Thanks for reading, and do write in with ideas.",
    ]
)


def without_blanks(text):
    return "\n".join(filter(None, text.splitlines()))


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


RETYPINGS = {
    "as it is": str,
    "no blank lines": without_blanks,
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "wrapped at 50": lambda text: wrapped(text, 50),
    "wrapped at 72 with no blank lines": lambda text: wrapped(without_blanks(text), 72),
}


def printed(cards):
    return [str(card).lower() for card in cards]


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_a_page_gives_its_cards_and_none_of_its_prose(retype):
    assert printed(read_cards(retype(PAGE))) == printed(map(read_card, CARDS))


def test_rules_may_part_the_cards():
    assert read_cards("\n---\n".join(CARDS)) == [read_card(card) for card in CARDS]


def test_prose_is_reported_by_its_line():
    assert [number for number, _ in read_page(PAGE).prose] == [1, PAGE.count("\n") + 1]


def test_a_title_above_a_card_with_no_flavor_is_not_its_name():
    [card] = read_cards("River Folk\n\nQuick Bail\n\nAction: Minor\nEffect: You bail")
    assert (card.name, card.flavor) == ("Quick Bail", "")


def test_a_second_paragraph_of_rules_stays_with_its_card():
    [card] = read_cards("Dunk\nAction: Minor\nEffect: You dive.\n\nYou then shift 2 squares.")
    assert card.lines[-1].text == "You dive. You then shift 2 squares."


def test_a_card_with_no_name_does_not_spoil_the_others():
    text = f"Action: Minor\nEffect: You nod.\n\n{CARDS[2]}"
    page = read_page(text)
    assert [card.name for card in page.cards] == ["Bail"]
    assert [number for number, _ in page.faults] == [1]
    with pytest.raises(BadInput, match=r"line 1: .* has no name"):
        read_cards(text)


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
@pytest.mark.parametrize(
    ("file", "count"), [("sources/actions-edge.txt", 27), ("data/typed/edge-homebrew.txt", 5)]
)
def test_published_pages_give_one_card_for_each_action_line(shared, file, count, retype):
    text = (shared / file).read_text(encoding="utf-8")
    cards = read_cards(text)
    assert len(cards) == count == text.count("\nAction:")
    assert all(card.lines[0].label == "Action" for card in cards)
    assert printed(read_cards(retype(text))) == printed(cards)


JAB = """Mind Jab Psion Attack 1
At-Will ✦ Augmentable, Psychic
Standard Action Ranged 10
Attack: Intelligence vs. Will
Hit: 1d10 psychic damage.
{}
Duck Psion Utility 2
Encounter ✦ Psionic
Minor Action Personal
Effect: You shift 2 squares.
"""


@pytest.mark.parametrize(
    ("printed", "entries"),
    [
        (
            "Augment 1\nHit: As above.\nAugment 2\nClose blast 3\nHit: 2d10 damage.",
            [("Augment 1", "Hit: As above."), ("Augment 2", "Close blast 3 ♦ Hit: 2d10 damage.")],
        ),
        (
            "Movement Technique\nMove Action Personal\nEffect: You fly.",
            [("Granted Power", "Movement Technique ♦ Move Action Personal ♦ Effect: You fly.")],
        ),
        (
            "Opportunity Action Melee 1\nTrigger: A foe blinks.\nHit: 3 damage.",
            [
                (
                    "Granted Power",
                    "Opportunity Action Melee 1 ♦ Trigger: A foe blinks. ♦ Hit: 3 damage.",
                )
            ],
        ),
    ],
)
def test_an_augment_or_a_second_action_stays_inside_its_card(printed, entries):
    jab, duck = read_cards(JAB.format(printed))
    assert [(line.label, line.text) for line in jab.lines[5:]] == entries
    assert (duck.name, len(duck.lines)) == ("Duck", 4)


def test_the_edit_link_beside_a_wikis_heading_is_not_part_of_a_name():
    (card,) = read_cards("Duck[edit]\nAction: Minor\nEffect: You shift 1 square.")
    assert card.name == "Duck"

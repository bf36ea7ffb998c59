import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodied.cards.layout import read_card, read_page
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

HOOK = """\
Gaff Hook
You haul your catch aboard
Weapon, Cold
Action: Standard ♦ Recharge: Short Rest
Range: Melee 2 ♦ Target: One creature
Attack: +6 vs. AC
Hit: 1d8 + 3 cold damage, and you pull the target 1 square.
Level 11: 2d8 + 3 cold damage.
"""


def entries(text):
    return [(line.label, line.text) for line in read_card(text).lines]


def test_a_card_is_a_name_flavor_keywords_and_entries():
    assert read_card(HOOK) == Card(
        "Gaff Hook",
        (
            Line("Action", "Standard"),
            Line("Recharge", "Short Rest"),
            Line("Range", "Melee 2"),
            Line("Target", "One creature"),
            Line("Attack", "+6 vs. AC"),
            Line("Hit", "1d8 + 3 cold damage, and you pull the target 1 square."),
            Line("Level 11", "2d8 + 3 cold damage."),
        ),
        ("Weapon", "Cold"),
        "You haul your catch aboard",
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *[(" ♦ ", mark) for mark in (" ✦ ", "◆", " • ", " | ", "; ", ", ", "\t", " – ", "\n")],
        ("\n", "\r\n\r\n"),
        (" ", "\u00a0"),
        (", and you", ",\nand you"),
        ("One creature", "One\ncreature"),
        ("Hit:", "HIT :"),
        ("Action:", "Action -"),
        ("Hit:", "**Hit:**"),
        ("Hit: ", "**Hit:**"),
        ("Hit:", "**Hit**"),
        ("Hit: ", "<b>Hit:</b>&nbsp;"),
        ("Target:", "Primary Target:"),
        ("Level 11:", "11th level:"),
        ("Weapon, Cold", "Keywords: Weapon, Cold"),
        ("Gaff Hook", "\ufeff### Gaff Hook"),
    ],
)
def test_how_a_card_is_typed_does_not_change_it(old, new):
    assert read_card(HOOK.replace(old, new)) == read_card(HOOK)


def test_a_trigger_in_brackets_is_its_own_entry():
    assert entries(
        "Duck\nAction: Free interrupt (Trigger: A foe (not a trap) hits you) ♦ Recharge: 5-6"
    ) == [
        ("Action", "Free interrupt"),
        ("Trigger", "A foe (not a trap) hits you"),
        ("Recharge", "5-6"),
    ]


def test_entries_inside_a_line_are_split_off():
    assert entries(
        "Sting\nHit: It is slowed (save ends). Aftereffect: It falls. "
        "Secondary Attack: +4 vs Will; it is dazed. Miss: Half damage."
    ) == [
        ("Hit", "It is slowed (save ends)."),
        ("Aftereffect", "It falls."),
        ("Secondary Attack", "+4 vs Will"),
        ("Hit", "it is dazed."),
        ("Miss", "Half damage."),
    ]


@pytest.mark.parametrize(
    "text", ["You gain this effect: you glow.", "You deal 2 damage (Level 11: 4 damage)."]
)
def test_a_label_in_the_middle_of_a_sentence_is_only_a_word(text):
    assert entries(f"Glow\nEffect: {text}") == [("Effect", text)]


@pytest.mark.parametrize("marks", ["••", "--", "**", ("1.", "2."), ("1\\.", "2\\.")])
def test_bullets_are_options(marks):
    assert entries(f"Fork\nEffect: Choose one\n{marks[0]} Go left\n{marks[1]} Go right")[1:] == [
        ("Option", "Go left"),
        ("Option", "Go right"),
    ]


@pytest.mark.parametrize("rest", ["5. It glows.", "+ Wisdom modifier."])
def test_a_wrapped_number_is_not_a_bullet(rest):
    assert entries(f"Ward\nEffect: You gain resist\n{rest}") == [
        ("Effect", f"You gain resist {rest}")
    ]


@pytest.mark.parametrize(
    "head", ["", "Effect: ", "Trait\n", "Trait\nEffect: ", "Action: Trait\nEffect: "]
)
def test_a_card_with_no_action_is_a_trait(head):
    assert entries(f"Sure Feet\n{head}You never slip.") == [("Effect", "You never slip.")]


@pytest.mark.parametrize("head", ["Aura 2", "Range: Aura 2", "Aura: 2"])
def test_an_aura_gives_its_size(head):
    assert entries(f"Reek\n{head}\nEnemies in the aura gag.") == [
        ("Aura", "2"),
        ("Effect", "Enemies in the aura gag."),
    ]


def test_rules_where_flavor_would_stand_are_kept_as_rules():
    card = read_card("Brace\nYou take 3 damage first.\nAction: Minor\nEffect: You stand up.")
    assert (card.flavor, card.lines[0]) == ("", Line("Special", "You take 3 damage first."))


def test_an_unknown_label_is_kept_as_printed():
    assert entries("Jig\nEffect: You dance.\nEncore: You bow.")[1] == ("Encore", "You bow.")


def test_a_power_block_has_the_entries_of_a_card():
    card = read_card(
        "> #### Bell Toll\n>\n> *It rings for thee.*\n"
        "> **Twice per Encounter** **Immediate (React) Action**\n"
        "> **Sexton Attack 3** ● **Divine, Weapon or Focus**\n"
        "> **Near** burst 2, all enemies\n> **Attack** +5 vs Will\n> **Hit:** 4 damage.\n"
        "> The bell cracks.\n> **Maintain:** Swift: It rings on."
    )
    assert (card.flavor, card.keywords) == ("It rings for thee.", ("Divine", "Weapon or Focus"))
    assert [(line.label, line.text) for line in card.lines] == [
        ("Action", "Immediate (React) Action"),
        ("Recharge", "Twice per Encounter"),
        ("Range", "Near burst 2"),
        ("Target", "all enemies"),
        ("Attack", "+5 vs Will"),
        ("Hit", "4 damage. The bell cracks."),
        ("Sustain Minor", "It rings on."),
    ]


def test_a_card_reads_back_from_its_own_text():
    card = read_card(HOOK + "Special: You can use this power as a melee basic attack.")
    assert card.basic == "melee"
    assert read_card(str(card)) == card


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Gaff Hook", "no rules text"),
        ("Action: Minor\nEffect: You hop.", "no name"),
        (HOOK + HOOK, "second card"),
        ("Saga\nEffect: " + "la " * 4000, "line 2 is over the limit"),
    ],
)
def test_what_is_not_one_card_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_card(text)


SCRAPS = (
    "Hit:|Action:|Attack:|Effect|Trigger:|Aura 1|aura 2:|(|)|(standard, at-will)|(reaction)|;|:|.|,"
    "|♦|●|•|**|*|#|>|---|‡|+3 vs AC|Reach 2|At-Will|Fire|Nip|when|you|5 damage|\n|\n|\n|\n\n"
)


@given(st.lists(st.sampled_from(SCRAPS.split("|")), max_size=30).map(" ".join))
def test_any_jumble_gives_cards_or_a_clear_refusal(text):
    cards = read_page(text).cards
    try:
        cards.append(read_card(text))
    except BadInput:
        return
    assert all(line.label and line.text for card in cards for line in card.lines)


def test_a_bare_sentence_under_the_action_is_the_effect():
    assert entries("Hop\nAction: Minor\nYou hop") == [("Action", "Minor"), ("Effect", "You hop")]

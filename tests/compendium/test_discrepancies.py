"""Each kind of misreading is caught, in powers that are built here and not by the compiler."""

from dataclasses import replace

import pytest

from bloodied.model.amounts import Amount
from bloodied.model.criteria import Has, PlayerSays
from bloodied.model.effects import Attack, Damage, Force, If, Impose
from bloodied.model.node import rewrite
from bloodied.model.power import Card, Line, Power, Range, Usage
from bloodied.model.states import SAVE_ENDS, Condition, Duration, Modifier, Ongoing
from tests.compendium.discrepancies import discrepancies

CARD = Card(
    "Silt Lash",
    (
        Line("Action", "Standard"),
        Line("Recharge", "Recharge ⚄ ⚅"),
        Line("Range", "Melee 3"),
        Line("Attack", "+9 vs. Reflex"),
        Line(
            "Hit",
            "2d6 + 7 cold damage, and the target is dazed and takes ongoing 4 cold damage (save"
            " ends both). If the target is bloodied, the eel pushes it three squares. The target"
            " takes a –2 penalty to AC until the end of the eel’s next turn.",
        ),
    ),
)
DAMAGE = Damage("target", Amount(7, ((2, 6),)), ("cold",))
ONGOING = Ongoing(Amount(4), ("cold",))
DAZE = Impose("target", (Condition("dazed"), ONGOING), SAVE_ENDS)
PUSH = Force("target", "push", Amount(3))
IF_BLOODIED = If(Has("target", "bloodied"), (PUSH,))
PENALTY = Modifier(("ac",), Amount(-2))
CLOCK = Duration("end of next turn")
ATTACK = Attack("reflex", 9, hit=(DAMAGE, DAZE, IF_BLOODIED, Impose("target", (PENALTY,), CLOCK)))
RIGHT = Power(
    CARD.name,
    CARD,
    "standard",
    usage=Usage("encounter", recharge_on=5),
    range=Range("melee", 3),
    effects=(ATTACK,),
    owner="Silt Eel",
)
LOST_CLOCK = "lost duration: end of next turn (the user's)"


def told(power):
    return set(map(str, discrepancies(power)))


def changed(part, **fields):
    return part, replace(part, **fields)


def saying(text, *effects, **fields):
    return Power("Odd", Card("Odd", (Line("Effect", text),)), effects=effects, **fields)


def test_a_right_reading_has_no_discrepancy():
    assert told(RIGHT) == set()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (changed(ATTACK, bonus=8), {"lost number: 9", "invented number: 8"}),
        (changed(RIGHT.usage, recharge_on=6), {"lost number: 5", "invented number: 6"}),
        (changed(PUSH, squares=Amount(1)), {"lost number: 3"}),  # though the range is 3 too
        (changed(DAMAGE.amount, flat=4), {"lost dice: 2d6+7", "invented dice: 2d6+4"}),
        (changed(DAMAGE.amount, weapon_dice=1), {"invented dice: 1[W]"}),
        (changed(PENALTY, amount=Amount(2)), {"lost penalty: a number below 0"}),
        (changed(ONGOING, types=()), {"lost damage type: cold"}),
        (changed(DAMAGE, types=("cold", "acid")), {"invented damage type: acid"}),
        (changed(ATTACK, defense="will"), {"lost defense: reflex", "invented defense: will"}),
        (changed(DAZE, states=(ONGOING,)), {"lost condition: dazed"}),
        (changed(DAZE, states=(*DAZE.states, Condition("prone"))), {"invented condition: prone"}),
        (
            changed(DAZE, until=Duration()),
            {"lost duration: save ends", "invented duration: the encounter"},
        ),
        (changed(CLOCK, whose="target"), {LOST_CLOCK}),
        (
            changed(CLOCK, clock="start of next turn"),
            {LOST_CLOCK, "invented duration: start of next turn"},
        ),
        ((IF_BLOODIED, PUSH), {"lost proviso: if, when, while or unless"}),
    ],
)
def test_a_wrong_reading_is_caught(change, expected):
    right, wrong = change
    assert told(rewrite(RIGHT, lambda node: wrong if node == right else node)) == expected


def test_a_card_that_is_not_full_makes_no_claim():
    assert told(replace(RIGHT, effects=(), manual_text=("All of it.",))) == set()


def test_neither_the_card_nor_a_note_that_a_power_carries_counts_as_read():
    text = "The target is stunned."
    assert told(saying(text, notes=(text,))) == {"lost condition: stunned"}


def test_words_that_are_kept_for_the_table_count_as_read():
    chore = "You can carry 12 buckets while you hum."
    assert told(saying(chore, out_of_combat=(chore,))) == set()
    asked = If(PlayerSays("it has sung 3 songs"), (replace(PUSH, squares=Amount(2)),))
    assert told(saying("If it has sung 3 songs, push it 2 squares.", asked)) == set()


def test_only_a_condition_that_ends_itself_needs_no_printed_duration():
    prone, slowed = (Impose("target", (Condition(name),)) for name in ("prone", "slowed"))
    assert told(saying("The target falls prone.", prone)) == set()
    assert told(saying("The target is slowed.", slowed)) == {"invented duration: the encounter"}


def test_the_other_wordings_give_the_same_facts():
    held = Impose("target", (Condition("immobilized"),), SAVE_ENDS)
    assert told(saying("The target is immobile (save ends).", held)) == set()
    assert told(saying("It is immobile.")) == {"lost condition: immobilized"}


def test_a_number_in_the_owners_name_is_no_fact():
    assert told(saying("Seven-Toes pushes it 3 squares.", PUSH, owner="Seven-Toes")) == set()

"""What does not compile goes to the GM, and takes with it whatever it may govern."""

import pytest

from bloodied.cards.reading import automation
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from tests.cards.table import compiled

EFFECTS = [
    ("the target is stunned (save ends)", s.Condition),
    ("the target takes 2d6 fire damage", e.Damage),
    ("2d6 + 3 damage", e.Damage),
    ("you push the target 3 squares", e.Force),
    ("you regain 10 hit points", e.Heal),
    ("you gain a +2 bonus to AC until the end of your next turn", s.Modifier),
    ("you shift 2 squares", e.Move),
]
PROVISOS = [
    "If the moon is full, {}.",
    "When the moon is full, {}.",
    "Unless the moon is full, {}.",
    "While the moon is full, {}.",
    "Under a full moon, {}.",
    "If the target is prone and the moon is full, {}.",
    "If the moon is full or you are bloodied, {}.",
    "If the moon is full, you fall prone, and {}.",
    "If the moon is full: {}.",
    "Only under a full moon. {}.",
    "The following applies under a full moon. {}.",
    "Look at the moon. If you do, {}.",
    "If the moon is full, you fall prone. Otherwise, {}.",
    "{} if the moon is full.",
    "{}, if the moon is full.",
    "{}, but only if the moon is full.",
    "{}, and only under a full moon.",
    "{} unless the moon is full.",
    "{}, unless the moon is full.",
    "{}, provided that the moon is full.",
    "{}; this needs a full moon.",
    "{} under a full moon.",
    "{} against werewolves.",
    "{} (only under a full moon).",
    "{} (if the moon is full).",
    "{} (werewolves only).",
    "{} (not under a full moon).",
    "{}. This applies only under a full moon.",
    "{}. This does not apply under a full moon.",
    "{}. This effect doesn’t work under a full moon.",
    "{}. The moon must be full.",
    "{}. Only under a full moon.",
    "{}. (This requires a full moon.)",
    "{}. It has no effect on werewolves.",
    "{}. Werewolves are immune to this effect.",
]


def runs(power, kind):
    return any(isinstance(node, kind) for node in walk((power.effects, power.states)))


@pytest.mark.parametrize(("effect", "kind"), EFFECTS)
@pytest.mark.parametrize("label", ["Hit", "Effect"])
def test_a_condition_that_does_not_compile_never_leaves_its_effect_running(label, effect, kind):
    assert runs(compiled(f"{label}: {effect}."), kind)
    left_running = [x for x in PROVISOS if runs(compiled(f"{label}: {x.format(effect)}"), kind)]
    assert left_running == []


@pytest.mark.parametrize(
    "text",
    [
        "Trait: While the moon is full, the orc gains a +2 bonus to AC.",
        "Trait: The orc gains a +2 bonus to AC. This applies only under a full moon.",
        "Aura: 2 | Effect: Enemies that howl take a -2 penalty to AC.",
    ],
)
def test_nor_does_it_leave_a_trait_standing(text):
    assert automation(compiled(text)) == "manual"


def test_a_sentence_that_confines_the_whole_power_takes_the_whole_entry():
    text = "5 damage. You shift 1 square. This power works only under a full moon."
    power = compiled(f"Hit: {text}")
    assert " ".join(power.manual_text) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Hit: 2d6 damage, and the target ages ten years.", ("and the target ages ten years.",)),
        ("Hit: 2d6 damage. The target’s hat  falls off!", ("The target’s hat  falls off!",)),
        ("Hit: 2d6 damage. If the moon is full, it dies.", ("If the moon is full, it dies.",)),
        ("Hit: 2d6 damage. | Omen: Crows gather.", ("Crows gather.",)),
        ("Trigger: The bell rings. | Hit: 2d6 damage.", ("The bell rings.",)),
    ],
)
def test_what_stands_alone_runs_and_the_rest_is_kept_word_for_word(text, left):
    power = compiled(text)
    assert (power.manual_text, automation(power), runs(power, e.Damage)) == (left, "partial", True)


@pytest.mark.parametrize(
    "text",
    [
        "Hit: The target is dazed (save ends), and its allies take 5 damage.",
        "Hit: 3 damage. At the end of the encounter, the target makes a saving throw.",
        "Hit: The target is grabbed. Whenever the target escapes, it takes 3 damage.",
        "Hit: The target is affected by tail slap (save ends).",
        "Hit: The target is dazed (save ends). Until the effect ends, each ally gains +1 to AC.",
        "Hit: The target cannot move closer to any ally (save ends).",
        "Effect: The orc drags with it each creature grabbed by it.",
        "Range: Ranged 10 | Target: three creatures adjacent to each other | Hit: 5 damage.",
        "Effect: You shift 1 square. | Special: You can use this power while dazed.",
        "Effect: If the attack misses, you shift 1 square.",
        "Effect: You gain a +2 bonus to AC.",
        "Hit: 5 damage. | Recharge: Recharge special",
        "Trigger: You miss all targets with an attack. | Effect: You shift 1 square.",
        "Trigger: You miss with an attack. | Effect: The target takes half damage.",
        "Trigger: You are hit by an attack. | Effect: You take the damage instead.",
        "Trigger: You are hit by an attack. | Effect: The attack hits instead.",
        "Hit: The target is pushed out of the burst.",
        "Trait: Your speed increases by 2 when you charge.",
        "Hit: 5 damage. If the target is next to one of its allies, it falls prone.",
        "Hit: If the target is prone, it is dazed; if it is bloodied, it is slowed.",
        "Hit: The target is dazed (save ends). Allies gain a +2 bonus to AC until it saves.",
        "Hit: 5 damage. | Miss: You can reroll the attack.",
        "Hit: The target is weakened.",
        "Hit: 5 damage or 7 fire damage.",
        "Hit: 3 damage to all living creatures.",
        "Trigger: A nonadjacent enemy moves adjacent to the orc. | Hit: 3 damage.",
        "Trigger: You die. | Effect: Each adjacent enemy takes 5 damage.",
        "Effect: One ally can spend one of your healing surges.",
    ],
)
def test_words_that_invite_a_wrong_reading_go_to_the_gm(text):
    assert compiled(text).manual_text


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Action: Immediate Reaction | Effect: You shift 1 square.", "No trigger is printed"),
        ("Requirement: You can spend a healing surge.", "read as the Effect"),
        ("Action: Free | Requirement: You run. | Effect: You shift 1 square.", "as the Trigger"),
        ("Range: Personal | Hit: 5 damage.", "read as a melee one"),
    ],
)
def test_a_printed_slip_is_applied_and_pointed_out(text, note):
    power = compiled(text)
    assert (automation(power), [note in x for x in power.notes]) == ("full", [True])

"""A saved fight that has been damaged is refused, or else can be played on."""

import json
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from bloodied import BadInput, Encounter, Fight
from tests.fuzz.mutating import changed_data, changed_text, examples
from tests.fuzz.test_documents import ENCOUNTER


@cache
def saved():
    """In the middle of an action, with an effect in play."""
    fight = Fight(Encounter(ENCOUNTER))
    while len(fight.events) < 20 or fight.decision.kind == "turn":
        fight.answer(fight.suggest("random"))
    return fight.save()


def damaged(text, random):
    """The state of the dice is most of the text, so each part gets its share of the slips."""
    if random.random() < 0.1:
        return changed_text(text, random)
    root = holder = [json.loads(text)]
    key = 0
    while holder[key] and isinstance(holder[key], list | dict) and random.random() < 0.8:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = changed_data(holder[key], random)
    return json.dumps(root[0])


@examples(40)
@given(st.randoms(use_true_random=True))
def test_the_text_of_a_saved_fight(random):
    try:
        fight = Fight.restore(damaged(saved(), random))
    except BadInput:
        return
    for _ in range(8):
        fight.answer(fight.suggest("random"))
    assert fight.combatants and fight.save()

from bloodied import starter
from bloodied.formats.encounter import load_encounter


def test_the_demonstration_leaves_nothing_to_the_gm():
    encounter = load_encounter(starter.DEMONSTRATION)
    powers = [power for entrant in encounter.entrants for power in entrant.creature.powers]
    assert len(powers) > 10
    assert [power.name for power in powers if power.manual_text] == []
    assert starter.BOT_SIDE in {entrant.side for entrant in encounter.entrants}

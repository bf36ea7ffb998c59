"""Dying is not dropping to 0 hit points, for a hero."""

import pytest

from tests.staging import attack, creature, stage, trait

GRIEF = trait("Whenever an ally dies, you gain 5 temporary hit points.")


@pytest.mark.parametrize(("damage", "gained"), [(45, 0), (70, 5)])
def test_a_hero_who_is_only_dying_has_not_died(damage, gained):
    blow = attack(f"{damage} damage.")
    fight = stage("xA.B", first="x", x=creature(blow), A=creature(hp=40), B=creature(GRIEF))
    fight.use("x", "Strike", "A")
    assert fight["B"].temp_hp == gained


def test_a_hero_dies_at_the_third_failed_death_save():
    blow, doomed = attack("45 damage."), creature(hp=40, d20=[1, 1, 1])
    fight = stage("xA.B", first="x", x=creature(blow), A=doomed, B=creature(GRIEF))
    fight.use("x", "Strike", "A")
    while fight["A"].failed_death_saves < 3:
        assert fight["B"].temp_hp == 0
        fight.end_turn()
    assert fight["B"].temp_hp == 5


def test_a_monster_dies_as_it_drops():
    fight = stage("Ax.y", A=creature(attack("45 damage.")), x=creature(hp=40), y=creature(GRIEF))
    fight.use("A", "Strike", "x")
    assert fight["y"].temp_hp == 5

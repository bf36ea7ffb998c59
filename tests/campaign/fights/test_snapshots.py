import inspect
import json
from dataclasses import fields, is_dataclass, replace

import pytest

from bloodied import starter
from bloodied.campaign.builder.draft import Draft
from bloodied.campaign.builder.store import OF_DRAFT
from bloodied.campaign.fights import effects, encounters, snapshots
from bloodied.campaign.fights.answers import KINDS, answer_from, answer_record
from bloodied.campaign.fights.chronicle import Line, Move
from bloodied.campaign.fights.encounters import encounter_from, encounter_record
from bloodied.campaign.fights.snapshots import Snapshots
from bloodied.campaign.party.challenge import Challenge
from bloodied.campaign.party.records import OF_CHALLENGE
from bloodied.cards.compiler import compile_trigger
from bloodied.cli.version import build_name
from bloodied.formats.encounter import load_encounter, read_encounter
from bloodied.formats.improvising import improvised_power, ruled_effect
from bloodied.model import states
from bloodied.model.encounter import Encounter, Entrant, Thing
from bloodied.model.ruleset import Switches
from bloodied.model.states import Condition
from bloodied.narration.narrator import Narrator
from bloodied.play.habits import Habits
from bloodied.referee import Referee, answers
from bloodied.referee.answers import EndTurn, Use
from bloodied.referee.queries.fog import Fog
from bloodied.referee.report import state_of
from bloodied.referee.state.combatant import Lasting, Readied
from bloodied.tactics import BOTS
from tests.staging import CISTERN, attack, card, creature, encounter_of, stage


def stored(value):
    return json.loads(json.dumps(value))


def restored(referee, encounter):
    twin = Referee(encounter, 0)
    state = stored(Snapshots(referee.encounter).take(referee.fight))
    fight, notices = Snapshots(encounter).restore(state)
    twin.resume(fight)
    assert not notices
    return twin


def goes_on_the_same(encounter, bot, count=250):
    """After every action a twin is made from the stored form, and must tell the same story."""
    referee, read_back = Referee(encounter, 3), encounter_from(stored(encounter_record(encounter)))
    narrator, twin = Narrator(encounter), None
    for _ in range(count):
        if referee.between_actions:
            twin = restored(referee, read_back)
        answer, told = bot.answer(referee), len(referee.events)
        referee.answer(answer)
        if twin:
            heard = len(twin.events)
            twin.answer(answer_from(stored(answer_record(answer))))
            assert [*map(narrator.tell, twin.events[heard:])] == [
                *map(narrator.tell, referee.events[told:])
            ]


@pytest.mark.slow
@pytest.mark.parametrize("tactics", ["random", "tactical"])
@pytest.mark.parametrize("path", starter.FIGHTS, ids=lambda path: path.stem)
def test_a_restored_fight_goes_on_as_its_twin_does(path, tactics):
    goes_on_the_same(load_encounter(path), BOTS[tactics](1), 120)


@pytest.mark.slow
def test_so_does_one_with_no_map():
    encounter = load_encounter(starter.DEMONSTRATION)
    entrants = tuple(replace(entrant, at=None) for entrant in encounter.entrants)
    goes_on_the_same(replace(encounter, board=None, entrants=entrants), BOTS["random"](1))


@pytest.mark.parametrize("name", ["crossroads.yaml", "benchmark.yaml"])
def test_so_does_one_of_published_creatures(shared, name):
    encounter = load_encounter(shared / "encounters" / name)
    goes_on_the_same(encounter, BOTS["tactical"](1))


@pytest.mark.slow
@pytest.mark.parametrize("tactics", ["random", "tactical"])
def test_so_does_one_with_heights_things_and_reinforcements(tactics):
    encounter = load_encounter(CISTERN)
    assert encounter_from(stored(encounter_record(encounter))) == encounter
    goes_on_the_same(encounter, BOTS[tactics](1))


def test_an_encounter_is_stored_as_card_text_and_reads_back_equal(tmp_path):
    (tmp_path / "imp.txt").write_text(
        "Cinder Imp Level 1 Lurker\nHP 20\nAC 15, Fortitude 12, Reflex 14, Will 13\nSpeed 6\n"
        "Move Actions\nFlit * At-Will\nEffect: The cinder imp shifts 3 squares.\n"
    )
    (tmp_path / "ours.yaml").write_text("extends: edge\nswitches: {distance: squares}\n")
    (tmp_path / "fight.yaml").write_text(
        "rules: ours.yaml\nmap: '.+~'\nfloor: {a1: [dagger]}\ndice: {Sparky: {d20: [3]}}\n"
        "combatants: [{from: imp.txt, name: Sparky, side: imps, at: a1, hidden: 18}]\n"
    )
    encounter = load_encounter(tmp_path / "fight.yaml")
    text = json.dumps(encounter_record(encounter))
    assert "The cinder imp shifts 3 squares." in text
    assert encounter_from(json.loads(text)) == encounter


def test_a_restored_aura_does_not_give_again_what_it_has_given():
    chill = card("Chill", None, "Aura: 1", "Effect: Enemies in the aura are slowed.")
    referee = stage("Ax", x=creature(chill)).referee
    twin = restored(referee, referee.encounter)
    twin.answer(EndTurn("A"))
    assert [effect.name for effect in twin.fight["A"].effects].count("Chill") == 1


def test_a_zone_on_the_largest_map_is_stored():
    fight = stage("Ax")
    rows = "\n".join(["." * 200] * 200)
    who = {"name": "A", "side": "a", "at": "a1", "hp": 9, "defenses": fight["A"].defenses}
    referee = Referee(read_encounter({"map": rows, "combatants": [who]}))
    zone = Lasting("Fog", referee.fight["A"], None, ())
    zone.area = 1 << 40_000
    referee.fight.effects.append(zone)
    assert restored(referee, referee.encounter).fight.effects[0].area == zone.area


def read_again(fight, old, new):
    """As a later grammar would, which reads the same card otherwise."""
    encounter = fight.referee.encounter
    fight.told(object)
    state = stored(Snapshots(encounter).take(fight.referee.fight))
    record = json.loads(json.dumps(encounter_record(encounter)).replace(old, new))
    return Snapshots(encounter_from(record)).restore(state)


def test_an_effect_takes_on_what_its_card_is_now_read_to_say():
    fight = stage("Ax", A=creature(attack("The target takes a -2 penalty to AC (save ends).")))
    fight.use("A", "Strike", "x")
    better = "The target is dazed (save ends). The target takes a -3 penalty to AC"
    later, notices = read_again(fight, "The target takes a -2 penalty to AC", better)
    assert (state_of(later)["combatants"]["x"]["defenses"]["ac"], notices) == (12, [])
    assert not later["x"].conditions


def test_an_effect_is_not_taken_for_its_like_in_another_entry():
    slows = "The target is slowed (save ends)."
    strike = attack(slows, "Aftereffect: The target takes 5 damage.", f"Miss: {slows}")
    for roll, has_aftereffect in (15, True), (2, False):
        fight = stage("Ax", A=creature(strike, d20=[roll]))
        fight.use("A", "Strike", "x")
        later, _ = read_again(fight, "takes 5 damage", "takes 6 damage")
        assert bool(later["x"].effects[0].imposed.aftereffect) == has_aftereffect


def test_what_a_later_version_cannot_read_goes_to_the_gm_and_the_rest_holds():
    hit = "The target is dazed and takes a -2 penalty to AC against melee attacks (save ends)."
    fight = stage("Ax", A=creature(attack(hit)))
    fight.use("A", "Strike", "x")
    later, (notice,) = read_again(fight, "The target is dazed", "Glorp is dazed")
    assert "A's Strike" in notice
    assert [(x.ends, x.states) for x in later["x"].effects] == [("save", (Condition("dazed"),))]


def test_every_kind_of_lasting_state_has_a_record():
    source = inspect.getsource(effects)
    leaves = {*states.State.__subclasses__(), *states.Rule.__subclasses__()} - {states.Rule}
    leaves.remove(states.Clue)  # it belongs to a trap's card, and is never imposed
    kinds = [x for x in vars(states).values() if isinstance(x, type) and x in leaves]
    assert [x for x in kinds if f"case s.{x.__name__}():" not in source] == []


def declared(fields):
    return {field.attribute for field in fields}


@pytest.mark.skipif(build_name() == "compiled", reason="a compiled class lists no attributes")
def test_every_attribute_of_a_fight_is_stored_or_known_to_be_worked_out_again():
    """A new one needs a `Field` in `snapshots`, unless it follows from the rest."""
    fight = Referee(encounter_of("Ax")).fight
    effect = Lasting("", fight.active, None, ())
    by_hand = {"states", "power", "imposed", "so_long_as", "savable", "used", "radiated_by"}
    by_hand |= {"part_of", "suspended"}
    assert {*vars(effect), *Lasting.__annotations__} == declared(snapshots.OF_EFFECT) | by_hand
    assert set(vars(fight.dice)) == declared(snapshots.OF_DICE)
    assert {x.name for x in fields(Readied)} == {"ways", "words", "triggers"}
    assert {*vars(fight.active), "slots"} - declared(snapshots.OF_COMBATANT) == set(
        """effects rules readied
        creature repertoire name side size full_width is_vehicle bloodied_at conditions bans
        being unspent
        bearings immune barred maybe_barred regenerates arrives thing surge_value""".split()
    )
    assert set(vars(fight)) - declared(snapshots.OF_FIGHT) == set(
        """dice order things effects exposures
        encounter rules switches events layout positions _named pauses before after sentries
        endings grabs
        listeners met
        radiating hindering conditional heeded doubts depth answering runaway weighing_advantage
        saving_against loosed""".split()
    )


@pytest.mark.parametrize(
    ("kind", "stored_fields", "others"),
    [
        (
            Encounter,
            encounters.OF_ENCOUNTER,
            "rules entrants board floor dice lessons things picture script",
        ),
        (Entrant, encounters.OF_ENTRANT, "creature"),
        (Thing, encounters.OF_THING, "sheet squares"),
        (Switches, encounters.OF_SWITCHES, ""),
        (Move, (), "answer asked chosen settles lines replaced fog reveals"),
        (Fog, (), "explored closed dark found revealed hidden lifted"),
        (Habits, (), "bots policies muted ticks regrets set_aside alone asks_all"),
        (Draft, OF_DRAFT, "news"),
        (Challenge, OF_CHALLENGE, ""),
        (Line, (), "kind text overheard cue seen"),
    ],
)
def test_every_field_of_the_other_records_is_stored(kind, stored_fields, others):
    """`others` are stored by hand, or are known not to be kept."""
    assert {x.name for x in fields(kind)} == declared(stored_fields) | {*others.split()}


def test_every_answer_is_stored_with_every_field():
    kinds = [x for x in vars(answers).values() if is_dataclass(x) and issubclass(x, answers.Answer)]
    kept = {kind.answer: declared(kind.fields) for kind in KINDS}
    kept[Use].add("compiled_trigger")  # from its words
    assert kept == {kind: {field.name for field in fields(kind)} for kind in kinds}


def test_an_improvised_action_a_ruling_and_a_trigger_read_back_equal():
    user = encounter_of("A", A=creature(paper=True)).entrants[0]
    blow = improvised_power(user.creature, "minor", "dazed (save ends)", 2, "area", "Will")
    words = "an enemy moves adjacent to you"
    for answer in (
        Use("A", blow.name, ("x", "y"), improvised=blow),
        Use("A", "Ready", subject="Walk", trigger=words, compiled_trigger=compile_trigger(words)),
        answers.Apply("A", ruled_effect("GM ruling 1", "ongoing 5 fire damage (save ends)")),
        answers.Join(user),
        answers.Reseed(2**70),
    ):
        assert answer_from(stored(answer_record(answer))) == answer


def test_a_snapshot_does_not_depend_on_those_taken_before():
    fight = stage("Ax", A=creature(attack("The target is slowed and dazed (save ends both).")))
    fight.use("A", "Strike", "x")
    fight.told(object)
    used, referee = Snapshots(fight.referee.encounter), fight.referee
    used.take(referee.fight)
    referee.answer(answers.Lift("x", "dazed"))
    assert used.take(referee.fight) == Snapshots(referee.encounter).take(referee.fight)

"""A Masterplan trap's attacks and notes, and a terrain power's card."""

from bloodied.cards.layout.attack_line import range_entries
from bloodied.cards.layout.phrases import keywords_in
from bloodied.formats.other_programs.json_tree import Field
from bloodied.formats.other_programs.lines import action_entry, entries_in, entry
from bloodied.formats.other_programs.masterplan.powers import (
    ACTIONS,
    TURN_ACTIONS,
    finished,
    roll_of,
)
from bloodied.formats.other_programs.masterplan.records import word_for
from bloodied.formats.other_programs.sheets import Labelled
from bloodied.model.power import Card, Line

_RESULTS = {"Hit": "fOnHit", "Miss": "fOnMiss", "Effect": "fEffect", "Special": "fNotes"}
_TERRAIN_RULES = ("Check", "Success", "Failure", "Target", "Attack", "Hit", "Miss", "Effect")


def trap_parts(trap: Field) -> tuple[Labelled, list[Card]]:
    """Older versions save one attack, which holds the trap's trigger and initiative too."""
    old = trap["fAttack"]
    trigger = trap["fTrigger"].text or old["fTrigger"].text
    initiative = (old if old["fHasInitiative"] else trap)["fInitiative"].number
    # A trap that takes turns is only set going by its trigger.
    awaited = trigger if initiative is None else ""
    attacks = [
        attack
        for attack in (*trap["fAttacks"].entries, old)
        if any(attack[field].text for field in _RESULTS.values()) or attack["fAttack.fBonus"]
    ]
    cards = [
        _attack_card(attack, trap["fName"].text, awaited, "" if attack is old else trigger)
        for attack in attacks
    ]
    notes = [
        *entry("Trap", trap["fDescription"].text),
        *entry("Details", trap["fDetails"].text),
        *entry("Trigger", "" if awaited and cards else trigger),
        *map(_skill_note, trap["fSkills"].entries),
        *(Line("Countermeasure", each.text) for each in trap["fCountermeasures"].entries),
    ]
    remarks = [f"{note.label}: {note.text}" for note in notes if note.text]
    return {"initiative": initiative, "note": remarks}, cards


def terrain_card(power: Field) -> Card:
    lines = [
        *action_entry(word_for(power["fAction"], ACTIONS) or "No Action"),
        *entry("Recharge", word_for(power["fType"], ("", "Short Rest"))),
        *entry("Requirement", power["fRequirement"].text),
        *(x for label in _TERRAIN_RULES for x in _entries(label, power[f"f{label}"])),
    ]
    return finished(Card(power["fName"].text, tuple(lines), flavor=power["fFlavourText"].text))


def _attack_card(attack: Field, trap_name: str, awaited: str, trap_trigger: str) -> Card:
    action, reach = word_for(attack["fAction"], ACTIONS), attack["fRange"].text
    if action in TURN_ACTIONS:
        # A trap with no initiative has no turn to take such an action in.
        trigger, action = (attack["fTrigger"].text or awaited, "") if awaited else ("", action)
    else:
        trigger = attack["fTrigger"].text or trap_trigger
    # An attack that rolls nothing keeps the editor's "+0 vs. AC".
    is_rolled = attack["fAttack.fBonus"] or attack["fOnHit"].text
    lines = [
        *action_entry(action or "No Action"),
        *entry("Trigger", trigger),
        *(range_entries(reach) or entry("Range", reach)),
        *entry("Target", attack["fTarget"].text),
        *entry("Attack", roll_of(attack["fAttack"]) if is_rolled else ""),
        *(x for label, field in _RESULTS.items() for x in _entries(label, attack[field])),
    ]
    name = attack["fName"].text
    name = trap_name if name.lower() in ("", "attack") else name
    return finished(Card(name, tuple(lines), keywords_in(attack["fKeywords"].text)))


def _entries(label: str, field: Field) -> list[Line]:
    return entries_in(label, field.raw.splitlines())


def _skill_note(skill: Field) -> Line:
    difficulty = f" DC {skill['fDC'].number}" if skill["fDC"].number else ""
    return Line(f"{skill['fSkillName'].text}{difficulty}", skill["fDetails"].text or "notices it")

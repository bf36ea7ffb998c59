"""The published rules cases, played in this process."""

import pytest
from ruamel.yaml import YAML

from bloodied.formats.encounter import read_encounter
from bloodied.formats.resolving import any_file
from bloodied.referee import Referee
from bloodied.referee.script import play_script

# What a case leaves out, as its README lists it.
GROUPS = {
    "defenses": {"ac": 15, "fortitude": 14, "reflex": 13, "will": 12},
    "abilities": {"str": 18, "con": 12, "dex": 16, "int": 10, "wis": 14, "cha": 8},
}
STATISTICS = {"hp": 40, "surges": 5, "action_points": 1, "speed": 6, "holding": ["sword"]}
EQUIPMENT = {
    "sword": {"damage": "1d8", "proficiency": 3},
    "bow": {"damage": "1d10", "proficiency": 2, "range": "20/40", "hands": 2},
    "tonic": {"effect": "You regain 10 hit points."},
}


def filled_in(case, folder):
    combatants, dice = [], {}
    for place, given in enumerate(case["combatants"]):
        place_in_order = {"initiative": 30 - place}
        if "from" in given:
            combatants.append(place_in_order | given | {"from": str(folder / given["from"])})
        else:
            kind = {"kind": "hero" if given["side"] == "heroes" else "monster"}
            groups = {group: values | given.get(group, {}) for group, values in GROUPS.items()}
            combatants.append(STATISTICS | place_in_order | kind | given | groups)
        rolls = case.get("dice", {}).get(given["name"], {})
        dice[given["name"]] = {
            f"d{n}": rolls.get(f"d{n}", []) + [n // 2] * 20 for n in (4, 6, 8, 10, 12, 20)
        }
    return {
        "rules": case["rules"],
        "map": case.get("map", "\n".join(["." * 14] * 14)),
        "items": EQUIPMENT | case.get("items", {}),
        "floor": case.get("floor", {}),
        "combatants": combatants,
        "dice": dice,
        "script": [
            "show" if "expect" in step else {key: step[key] for key in step.keys() - {"refused"}}
            for step in case["script"]
        ],
    }


def holds(wanted, found, key=""):
    if key in ("holding", "carrying"):
        return sorted(wanted) == sorted(found)
    if not isinstance(wanted, dict) or key in ("ongoing", "floor"):
        return wanted == found
    conditions = set(found.get("conditions", ()))
    return (
        set(wanted.get("has", ())) <= conditions
        and conditions.isdisjoint(wanted.get("lacks", ()))
        and all(holds(wanted[key], found[key], key) for key in wanted.keys() - {"has", "lacks"})
    )


def faults_in(case, folder):
    encounter = read_encounter(filled_in(case, folder), resolve=any_file)
    results = play_script(Referee(encounter), encounter.script, keep_going=True)
    for number, (step, result) in enumerate(zip(case["script"], results, strict=True), 1):
        if bool(result.refusal) != step.get("refused", False):
            yield f"{case['name']}, step {number}: {result.refusal or 'accepted'}"
        elif result.state and not holds(step["expect"], result.state | result.state["combatants"]):
            yield f"{case['name']}, step {number}: not {step['expect']}"


@pytest.mark.parametrize("kind", ["referee", "monsters"])
def test_every_published_case_holds(shared, kind):
    files, reader = sorted((shared / "cases" / kind).glob("*.yaml")), YAML(typ="safe")
    cases = [case for file in files for case in reader.load_all(file.read_text(encoding="utf-8"))]
    assert cases
    folder = shared / "data" / "orcus"
    faults = [fault for case in cases if (fault := next(faults_in(case, folder), None))]
    assert not faults, "\n".join(faults)

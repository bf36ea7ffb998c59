"""What a program in another language is given: the OpenAPI page, and the JSON Schemas."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import ValidationError, validate
from ruamel.yaml import YAML

from bloodied import starter
from bloodied.formats import house_rules, items
from bloodied.formats.encounter import ENCOUNTER_KEYS, combatants, script, things

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def schema(client):
    return lambda name: client.get(f"/api/v1/schemas/{name}", headers={"Authorization": ""}).json()


def data_in(text):
    return json.loads(json.dumps(YAML(typ="safe").load(text)))


def examples_in(page):
    return re.findall("(?s)```yaml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


def test_the_schemas_have_just_the_keys_that_the_readers_have(schema):
    encounter = schema("encounter")["properties"]
    pairs = [
        (encounter, ENCOUNTER_KEYS),
        (encounter["combatants"]["items"]["properties"], combatants.COMBATANT_KEYS),
        (encounter["things"]["items"]["properties"], things.THING_KEYS),
        (encounter["items"]["additionalProperties"]["properties"], items.ITEM_KEYS),
        (encounter["script"]["items"]["anyOf"][1]["properties"], script.STEP_KEYS),
        (schema("house-rules")["properties"], house_rules.RULES_KEYS),
    ]
    for described, read in pairs:
        assert set(described) == set(read.words)


def test_our_own_files_fit_their_schemas(schema):
    files = [*starter.FIGHTS, ROOT / "benchmarks" / "skirmish.yaml"]
    for text in examples_in("encounters.md")[0], *(file.read_text("utf-8") for file in files):
        validate(data_in(text), schema("encounter"))
    for text in (
        examples_in("house-rules.md")[0],
        (ROOT / "examples/gritty.yaml").read_text("utf-8"),
    ):
        validate(data_in(text), schema("house-rules"))


def test_the_published_encounters_fit_too(schema, shared):
    encounter = schema("encounter")
    for file in (shared / "encounters").glob("*.yaml"):
        validate(data_in(file.read_text("utf-8")), encounter)


@pytest.mark.parametrize(
    ("name", "faulty"),
    [
        ("encounter", {"combatants": [{"name": "Ada", "surge": 3}]}),
        ("encounter", {"combatants": [{"name": "Ada", "size": "big"}]}),
        ("house-rules", {"switches": {"distance": "metres"}}),
        ("client", {"do": "use", "fight": 1, "revision": 0}),
        ("server", {"type": "view", "changes": {"revision": "one"}, "log": None}),
    ],
)
def test_a_schema_finds_a_fault(schema, name, faulty):
    with pytest.raises(ValidationError):
        validate(faulty, schema(name))


def test_the_conversation_in_the_manual_is_a_real_one(table, schema):
    page = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    said = [json.loads(line) for line in re.findall("(?m)^→ (.*)", page)]
    for message in said:
        validate(message, schema("client"))
    gm = table.begin("Ax")
    for message in said[1:]:
        message = json.loads(json.dumps(message).replace('"Ada"', '"A"').replace('"Orc"', '"x"'))
        gm.send(json.dumps(message))
    assert gm.creature("x")["hp"][0] == 32
    assert gm.view["clock"]["active"] == "x"


def test_the_openapi_page_works_with_no_internet(serve, open_page):
    server = serve()
    address, token = server.link.split("#")
    screen = open_page(f"{address}icon.svg")
    page, fetched = screen.page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{address}api/v1/docs")
    screen.press("Authorize")
    page.get_by_label("auth-bearer-value").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    screen.press("Close")
    page.get_by_text("Starter Fights").click()
    screen.press("Try it out")
    screen.press("Execute")
    screen.shows("lock-gate", page.locator(".live-responses-table"))
    assert [url for url in fetched if not url.startswith((address, "data:"))] == []

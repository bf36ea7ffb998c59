"""The JSON Schemas of the files that users write, and of the WebSocket's messages."""

import json
from collections.abc import Callable
from pathlib import Path

from pydantic import TypeAdapter

from bloodied.formats.schemas import ENCOUNTER, HOUSE_RULES, Schema
from bloodied.table.messages import Hello, Said


def _client() -> Schema:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    adapter: TypeAdapter[object] = TypeAdapter(Hello | Said)
    return {"$schema": dialect, "title": "What is said to the table"} | adapter.json_schema()


def _server() -> Schema:
    """It is made from static/js/protocol.d.ts, and the tests hold every message to it."""
    schema: Schema = json.loads(Path(__file__).with_name("server.schema.json").read_bytes())
    return schema


SCHEMAS: dict[str, Callable[[], Schema]] = {
    "encounter": ENCOUNTER.copy,
    "house-rules": HOUSE_RULES.copy,
    "client": _client,
    "server": _server,
}

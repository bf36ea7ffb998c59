"""The JSON Schemas of the files that users write, and of the WebSocket's messages."""

from collections.abc import Callable
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from bloodied.formats.schemas import ENCOUNTER, HOUSE_RULES, Schema
from bloodied.table.messages import Hello, Said
from bloodied.table.protocol import Sent

CHANGES = "Partial<View>"  # a view as it is sent, in which any part may be left out
_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def _client() -> Schema:
    adapter: TypeAdapter[object] = TypeAdapter(Hello | Said)
    return {"$schema": _DIALECT, "title": "What is said to the table"} | adapter.json_schema()


def _server() -> Schema:
    config = ConfigDict(use_attribute_docstrings=True)
    schema: dict[str, Any] = TypeAdapter(Sent, config=config).json_schema()
    named = schema.pop("$defs")
    named[CHANGES] = named.pop("View") | {"required": []}

    def published(part: Any) -> Any:
        if not isinstance(part, dict):
            return [*map(published, part)] if isinstance(part, list) else part
        folder, _, name = part.get("$ref", "").rpartition("/")
        if name.startswith("_"):
            part = named[name] | {key: x for key, x in part.items() if key != "$ref"}
        elif name == "View":
            part = part | {"$ref": f"{folder}/{CHANGES}"}
        return {key: published(x) for key, x in part.items()}

    schema["$defs"] = {name: part for name, part in named.items() if not name.startswith("_")}
    heading: Schema = {"$schema": _DIALECT, "title": "What the table sends"}
    return heading | dict(published(schema))


SCHEMAS: dict[str, Callable[[], Schema]] = {
    "encounter": ENCOUNTER.copy,
    "house-rules": HOUSE_RULES.copy,
    "client": _client,
    "server": _server,
}

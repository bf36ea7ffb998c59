"""The JSON Schemas, which need no token, so that an editor can fetch them."""

from typing import Literal

from fastapi import APIRouter

from bloodied.formats.schemas import Schema
from bloodied.table.schemas import SCHEMAS

router = APIRouter(tags=["schemas"])


@router.get("/schemas/{name}")
def json_schema(name: Literal["encounter", "house-rules", "client", "server"]) -> Schema:
    """Of a file that users write, or of what one end of the WebSocket sends."""
    return SCHEMAS[name]()

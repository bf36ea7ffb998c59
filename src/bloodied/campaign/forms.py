"""Reading what was typed into a form or after a command, so that each fault names its field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from bloodied.formats.document import Value, Words, parse_data
from bloodied.formats.document.values import Reader
from bloodied.model.errors import BadInput

# By field: numbers, flags and lists, as themselves or as text.
Form = Mapping[str, object]


class BadField(BadInput):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except BadField:
        raise
    except BadInput as fault:
        raise BadField(field, str(fault)) from None


def read_field(field: str, typed: object, read: Reader, owner: str) -> Any:
    """`owner` opens the message of a fault."""
    with blamed_on(field):
        ((_, value),) = parse_data({field: typed}, owner).pairs("")
        return read(value)


def read_form(form: Form, readers: Mapping[str, Reader], owner: str) -> dict[str, Any]:
    """A field that is None is as good as left out."""
    fields, read = Words("a field", readers), {}
    for typed, value in form.items():
        with blamed_on(typed):
            field = fields.read(Value(owner, 0, "a field", typed))
        if value is not None:
            read[field] = read_field(field, value, readers[field], owner)
    return read

"""Building a page as a tree, so that users' text can only ever be text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element


def tag(name: str, /, *parts: Element | str | Iterable[Element], **attributes: object) -> Element:
    """As in `tag("p.note", "Hello", aria_label="greeting")`: classes follow the name."""
    name, *classes = name.split(".")
    element = Element(name, {key.replace("_", "-"): str(x) for key, x in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    for part in parts:
        if isinstance(part, Element):
            element.append(part)
        elif not isinstance(part, str):
            element.extend(list(part))
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + part
        else:
            element.text = (element.text or "") + part
    return element

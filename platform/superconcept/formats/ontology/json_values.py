"""The parts of a JSON document, held to the types that its format gives them."""

import json
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.formats.json_records import parsed
from superconcept.formats.sources import Source, shown

Object = dict[str, Any]
_WORDS: dict[type, str] = {str: "text", dict: "an object", list: "a list"}


def document(source: Source) -> Object:
    content = source.text()
    try:
        value = json.loads(content)  # which takes a repeated key, as the IPTC's file has
    except (ValueError, RecursionError):
        value = parsed(content, source)  # which words the error
    whole: Object = _typed("the file", value, dict)
    return whole


def text(holder: Object, key: str) -> str:
    return str(_typed(key, holder.get(key) or "", str))


def member(holder: Object, key: str) -> Object:
    found: Object = _typed(key, holder.get(key) or {}, dict)
    return found


def items(holder: Object, key: str, kind: type = dict) -> list[Any]:
    """The items of a list, each of one type. A single item may stand in place of the list."""
    found = holder.get(key) or []
    listed = found if isinstance(found, list) else [found]
    return [_typed(f"an item of {key}", item, kind) for item in listed if item is not None]


def _typed(what: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise InvalidInput(f"{what} is {shown(value)}, but must be {_WORDS[kind]}. Mend it.")
    return value

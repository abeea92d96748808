"""JSON Lines, and JSON files that hold a list of records."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from superconcept.formats import limits
from superconcept.formats.sources import Source, shown


class _RepeatedKey(ValueError):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _RepeatedKey(next(key for key, value in pairs if found.pop(key, found) is found))
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object, strict=False)


def parsed(text: str, source: Source, line: int | None = None) -> Any:
    try:
        value = _DECODER.decode(text)
        if text.count("[") + text.count("{") > limits.NESTING:
            _require_shallow(value)
        return value
    except json.JSONDecodeError as error:
        cause = f"the JSON cannot be read ({error.msg.removesuffix(' at')}, column {error.colno}). Mend it."
        raise source.error(cause, line or error.lineno) from error
    except _RepeatedKey as error:
        raise source.error(f"an object has the key {shown(error)} twice. Keep one.", line) from error
    except (RecursionError, ValueError) as error:
        raise source.error("the JSON is nested too deep, or has an overlong number.", line) from error


def _require_shallow(value: Any) -> None:
    """How deep the decoder itself goes differs between Pythons, and can be more than others survive."""
    level = [value]
    for _ in range(limits.NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
    raise RecursionError


def records(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record with its place in the file."""
    source.require_text()
    for place, record in _values(source):
        if not isinstance(record, dict):
            raise source.error(f'{place} is {shown(record)}, not an object such as {{"text": "..."}}.')
        yield place, record


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    if _one_to_a_line(source):
        for number, line in enumerate(source.lines(), 1):
            if line := line.strip():
                yield f"line {number}", parsed(line, source, number)
        return
    whole = parsed(source.text(), source)
    if isinstance(whole, dict):
        lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        whole = lists[0] if len(lists) == 1 and "text" not in whole else [whole]
    for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield f"record {number}", record


def _one_to_a_line(source: Source) -> bool:
    start = list(islice(filter(None, map(str.strip, source.lines())), 2))
    if source.head.startswith("[") or start[0] == "{":
        return False
    return source.suffix != ".json" or (len(start) == 2 and start[0].endswith("}"))

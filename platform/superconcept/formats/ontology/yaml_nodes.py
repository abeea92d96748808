"""YAML as mappings, lists and strings that know their lines. No value is taken for a number or a truth."""

from typing import Any

import yaml

from superconcept.formats import limits
from superconcept.formats.sources import Source, shown

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MERGE = "<<\0"  # for the unquoted key, which a quoted one must not be taken for


class Map(dict[str, Any]):
    lines: dict[str, int]  # of each key


class Items(list[Any]):
    lines: dict[int, int]  # of each item


class Nothing(str):
    """An unquoted ``null``, ``~`` or gap: no value where one may be left out, and otherwise its spelling."""


def load(source: Source) -> Items:
    """The documents of a file. The parser's events are used directly, so that nothing recurses."""
    text = source.text()
    try:
        return _build(source, yaml.parse(text, _LOADER))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        near = "\n".join(text.split("\n")[max(line - 2, 0) : line]) if line else ""
        advice = "Check the indentation, and put text with a colon, a bracket or a leading symbol in quotes."
        if "\t" in near or "\xa0" in near:
            advice = "Use ordinary spaces here, not tabs or no-break spaces."
        raise source.error(f"the YAML cannot be read ({error.problem}). {advice}", line) from error
    except yaml.reader.ReaderError as error:
        found = chr(int(error.character))
        line = text.count("\n", 0, text.find(found)) + 1
        raise source.error(f"YAML does not allow the character {found!r}. Remove it.", line) from error


def _build(source: Source, events: Any) -> Items:
    documents = Items()
    documents.lines = {}
    # For each open collection: itself, its anchor, the count and line at its start, and a pending key.
    opened: list[list[Any]] = [[documents, None, 0, 1, None]]
    anchors: dict[str, tuple[Any, int]] = {}
    count = aliased = 0
    value: Any
    for event in events:
        kind, line = type(event), event.start_mark.line + 1
        count += 1
        if kind is yaml.ScalarEvent:
            value = event.value
            if not event.style and value in ("", "~", "null", "Null", "NULL"):
                value = Nothing(value)
            elif (
                not event.style
                and value == "<<"
                and isinstance(opened[-1][0], Map)
                and opened[-1][-1] is None
            ):
                value = _MERGE
            if event.anchor:
                anchors[event.anchor] = value, 1 + len(value) // 100
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(opened) > limits.NESTING:
                raise source.error(
                    f"it is nested more than {limits.NESTING} deep. List the concepts with broader.", line
                )
            value = Items() if kind is yaml.SequenceStartEvent else Map()
            value.lines = {}
            opened.append([value, event.anchor, count, line, None])
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value, anchor, start, line, _ = opened.pop()
            if isinstance(value, Map) and _MERGE in value:
                _merge(source, value)
            if anchor:
                anchors[anchor] = value, count - start
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise source.error(f"*{event.anchor} refers to no earlier &{event.anchor}.", line)
            value, size = anchors[event.anchor]
            count, aliased = count + size, aliased + size
            if aliased > limits.ALIASED_VALUES:
                raise source.error(f"its aliases stand for over {limits.ALIASED_VALUES:,} values.", line)
        else:
            continue
        _add(source, opened[-1], value, line)
    return documents


def _add(source: Source, frame: list[Any], value: Any, line: int) -> None:
    parent, key = frame[0], frame[-1]
    if isinstance(parent, Items):
        parent.lines[len(parent)] = line
        parent.append(value)
    elif key is not None:
        parent[key], frame[-1] = value, None
    elif not isinstance(value, str):
        raise source.error("a key must be text. Put a name with brackets in quotes.", line)
    elif value in parent:
        raise source.error(f"{shown(value)} was given on line {parent.lines[value]} too. Keep one.", line)
    else:
        frame[-1] = str(value)
        parent.lines[value] = line


def _merge(source: Source, mapping: Map) -> None:
    merged = mapping.pop(_MERGE)
    for other in merged if isinstance(merged, Items) else [merged]:
        if not isinstance(other, Map):
            raise source.error("<< must be followed by a mapping.", mapping.lines[_MERGE])
        for key, value in other.items():
            mapping.setdefault(key, value)
            mapping.lines.setdefault(key, other.lines[key])

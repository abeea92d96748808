"""A dictionary as bytes, without pickle."""

import json
import zlib
from itertools import islice
from typing import Any

import numpy as np

from superconcept.core.errors import InvalidInput
from superconcept.text import VERSION
from superconcept.text.annotator.bags import Bags
from superconcept.text.annotator.dictionary import Dictionary
from superconcept.text.annotator.phrases import Phrases, Shared
from superconcept.text.annotator.senses import Relatives
from superconcept.text.annotator.usage import Usage
from superconcept.text.annotator.variants import LONGEST_PHRASE

# Each group of arrays in a dictionary, with its class and the types of its arrays. The vocabulary follows.
_GROUPS: dict[str, tuple[Any, list[str]]] = {
    "phrases": (Phrases, ["<u8", "<i4", "u1", "<u4", "<u2", "<i4"]),
    "bags": (Bags, ["<u8", "<u4", "<u4", "<u4", "?", "u1", "<i4"]),
    "shared": (Shared, ["<i4", "<i4"]),
    "relatives": (Relatives, ["<i4", "<i4", "u1"]),
    "usage": (Usage, ["<u8"] * 4),
}
_TYPES = [*(kind for _, kinds in _GROUPS.values() for kind in kinds), "<u8"]
_PLAIN_FIELDS: dict[str, Any] = {
    "concept_ids": list,
    "language": str,
    "stemmer": str | None,
    "window": int,
    "noun_phrases": bool,
    "spacy_model": str | None,
}


def write_dictionary(dictionary: Dictionary) -> bytes:
    """A line of JSON, the arrays' little-endian bytes and a checksum."""
    arrays = [*(array for name in _GROUPS for array in getattr(dictionary, name)), dictionary.vocabulary]
    fields = {name: getattr(dictionary, name) for name in _PLAIN_FIELDS}
    header = json.dumps({"version": VERSION, "sizes": [len(array) for array in arrays], **fields})
    columns = (array.astype(kind, copy=False).tobytes() for array, kind in zip(arrays, _TYPES, strict=True))
    body = b"".join([header.encode(), b"\n", *columns])
    return body + zlib.crc32(body).to_bytes(4, "little")


def read_dictionary(data: bytes) -> Dictionary:
    data = bytes(data)
    try:
        at = data.index(b"\n") + 1
        header = json.loads(data[:at])
        if header["version"] != VERSION:
            raise InvalidInput(
                f"This annotator was saved in version {header['version']!r:.20} of the format, and this "
                f"program reads version {VERSION}. Build it, or train the model, again."
            )
        arrays = []
        for size, kind in zip(header["sizes"], _TYPES, strict=True):
            arrays.append(np.frombuffer(data, kind, max(size, 0), at).astype(np.dtype(kind).type))
            at += arrays[-1].nbytes
        fields = {name: header[name] for name in _PLAIN_FIELDS}
        rest = iter(arrays)
        groups = {name: group(*islice(rest, len(kinds))) for name, (group, kinds) in _GROUPS.items()}
        dictionary = Dictionary(**groups, vocabulary=next(rest), **fields)
        if data[at:] != zlib.crc32(memoryview(data)[:at]).to_bytes(4, "little") or not _is_sound(dictionary):
            raise ValueError("the parts do not agree")
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise InvalidInput("The saved annotator is damaged. Build it, or train the model, again.") from error
    return dictionary


def _is_sound(dictionary: Dictionary) -> bool:
    """Whether compiled code, which checks no bounds, can trust every index."""
    phrases, shared, relatives, usage = (
        dictionary.phrases,
        dictionary.shared,
        dictionary.relatives,
        dictionary.usage,
    )

    def divides(bounds: np.ndarray, rows: int, *columns: np.ndarray, least: int = 0) -> bool:
        ends_agree = len(bounds) == rows + 1 and all(bounds[-1] == len(column) for column in columns)
        return ends_agree and bounds[0] == 0 and bool((np.diff(bounds.astype(np.int64)) >= least).all())

    def within(values: np.ndarray, limit: int) -> bool:
        return bool(((values >= 0) & (values < limit)).all())

    size, sets = len(dictionary.concept_ids), max(len(shared.concepts_at) - 1, 0)
    return (
        all(isinstance(getattr(dictionary, name), kind) for name, kind in _PLAIN_FIELDS.items())
        and all(isinstance(concept, str) for concept in dictionary.concept_ids)
        and 1 <= dictionary.window <= LONGEST_PHRASE
        and bool((phrases.keys[1:] > phrases.keys[:-1]).all())
        and divides(phrases.readings_at, len(phrases.keys), *phrases[2:])
        and divides(shared.concepts_at, sets, shared.concepts, least=1)
        and divides(relatives.links_at, size, relatives.meeting, relatives.strength)
        and len(usage.swapped) == len(usage.group)
        and len({len(column) for column in dictionary.bags}) == 1
        and within(dictionary.bags.sense + 1, size + 1)
        and within(phrases.sense + 1, size + sets + 1)
        and within(shared.concepts, size)
        and within(relatives.meeting, size)
    )

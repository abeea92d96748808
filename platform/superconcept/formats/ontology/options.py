"""What belongs to an ontology as a whole, as plain values that every export carries."""

import json
from dataclasses import asdict, fields, replace
from typing import Any

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import MatchSettings, Ontology
from superconcept.core.provenance import Provenance
from superconcept.formats.sources import shown
from superconcept.taxonomy.learn.outline import has_groups

PROVENANCE = ("seen", "seen_texts", "seen_labels")  # the first is only in exports of the first release
RECORDS = ("former_ids", *PROVENANCE)  # long, and seldom written by hand
OPTIONS = ("language", "max_depth", "annotator", *RECORDS)
SETTINGS = {setting.name: setting for setting in fields(MatchSettings)}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def options_of(ontology: Ontology) -> dict[str, Any]:
    """The language and depth, the annotator settings that differ from the defaults, and the ``RECORDS``."""
    settings = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(ontology.settings).items()
        if value != SETTINGS[name].default
    }
    provenance = ontology.provenance
    others = {
        "annotator": settings,
        "former_ids": {str(key): list(map(str, ids)) for key, ids in ontology.former_ids.items()},
        "seen_texts": sorted(provenance.texts),
        "seen_labels": sorted(provenance.labels),
    }
    options = {"language": ontology.language, "max_depth": ontology.max_depth}
    return options | {name: value for name, value in others.items() if value}


def set_option(ontology: Ontology, name: str, value: Any) -> None:
    """Set one of ``OPTIONS`` or ``SETTINGS``, from a value or from the text that spells it.

    What ``seen`` means depends on the concepts, so those are read first.
    """
    if value is None:
        return
    if name == "language":
        ontology.language = one_text(name, value)
    elif name == "max_depth":
        ontology.max_depth = _whole_number(name, value, least=1)
    elif name in PROVENANCE:
        seen = frozenset(_whole_number(name, item, least=-(2**63)) for item in _items(value))
        is_learned = name == "seen" and has_groups(concept.id for concept in ontology.concepts)
        of_texts = name == "seen_texts" or is_learned
        ontology.provenance |= Provenance(texts=seen) if of_texts else Provenance(labels=seen)
    elif name == "former_ids":
        _add_former_ids(ontology, value)
    elif name == "annotator" and isinstance(value, dict):
        for setting, item in value.items():
            _set_setting(ontology, setting, item)
    elif name == "annotator":
        raise InvalidInput(f"annotator must map settings to values; they are {listing(SETTINGS)}.")
    else:
        _set_setting(ontology, name, value)


def set_options(ontology: Ontology, packed: str) -> None:
    """Set the options that an export holds as a JSON object."""
    try:
        options = dict(json.loads(packed))
    except (ValueError, TypeError, RecursionError) as error:
        raise InvalidInput(f"The options {shown(packed)} are no JSON object. Mend them.") from error
    for name, value in options.items():
        set_option(ontology, name, value)


def truth(name: str, value: Any) -> bool:
    if (found := _TRUTHS.get(str(value).strip().lower())) is None:
        raise InvalidInput(f"{name} is {shown(value)}, but must be true or false.")
    return found


def one_text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InvalidInput(
            f"{name} must be text, not {shown(value)}. Put text with a colon or a bracket in quotes."
        )
    return str(value)


def _add_former_ids(ontology: Ontology, value: Any) -> None:
    if not isinstance(value, dict):
        raise InvalidInput("former_ids must map each id to a list of its successors, which may be empty.")
    for key, successors in value.items():
        listed = [one_text("a successor", successor) for successor in _items(successors or [])]
        ontology.former_ids.setdefault(str(key), []).extend(listed)


def _set_setting(ontology: Ontology, name: str, value: Any) -> None:
    if name not in SETTINGS:
        raise InvalidInput(f"{shown(name)} is no annotator setting; those are {listing(SETTINGS, 20)}.")
    setting = SETTINGS[name]
    if value is None:
        return
    if isinstance(setting.default, tuple):
        value = tuple(one_text(name, item) for item in _items(value))
    elif isinstance(setting.default, bool):
        value = truth(name, value)
    elif setting.type in (int, int | None):
        value = _whole_number(name, value, least=1)
    else:
        value = one_text(name, value)
    ontology.settings = replace(ontology.settings, **{name: value})


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _whole_number(name: str, value: Any, least: int) -> int:
    try:
        if least <= (number := int(str(value))) < 2**63:
            return number
    except ValueError:
        pass
    wanted = "a whole number" + (f" from {least}" if least > 0 else " of 64 bits")
    raise InvalidInput(f"{name} is {shown(value)}, but must be {wanted}.")

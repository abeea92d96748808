"""The file of a saved model: a zip of JSON and NumPy arrays, none of which can run code when it is read.

``model.json`` has the format version, the model's kind and its state. An array or a run of bytes in the
state is a member of its own, and ``{"$member": name}`` stands in its place.
"""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from superconcept.core.errors import InvalidInput, NotFound, SuperconceptError
from superconcept.core.ontology import Concept, Hierarchy, MatchSettings, Ontology
from superconcept.core.outputs import replacing
from superconcept.features.space import ConceptSpace
from superconcept.text import VERSION
from superconcept.text.annotator.annotator import Annotator

FORMAT_VERSION = 2
SIZE_LIMIT = 8 << 30
Members = dict[str, bytes]


def write_archive(path: str | os.PathLike[str], kind: str, state: Mapping[str, Any]) -> None:
    members: Members = {}

    def stored(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray):
            np.save(stream := io.BytesIO(), value, allow_pickle=False)
            members[name := f"{len(members)}.npy"] = stream.getvalue()
        elif isinstance(value, bytes):
            members[name := f"{len(members)}.bin"] = value
        else:
            raise InvalidInput(f"A model's state cannot hold a {type(value).__name__}. Use arrays and lists.")
        return {"$member": name}

    header = json.dumps({"format": FORMAT_VERSION, "kind": kind, "state": state}, default=stored)
    with (
        replacing(path, compress=False) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        for name, content in {"model.json": header.encode(), **members}.items():
            file.writestr(name, content)


def read_members(path: str | os.PathLike[str]) -> Members:
    """Every member, checked against its checksum."""
    if not Path(path).expanduser().is_file():
        raise NotFound(f"There is no model file {path}.")
    with Path(path).expanduser().open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as file:
                if sum(member.file_size for member in file.infolist()) > SIZE_LIMIT:
                    raise InvalidInput(f"{path} unpacks to more than the limit of {SIZE_LIMIT >> 30} GB.")
                return {name: file.read(name) for name in file.namelist()}
        except SuperconceptError:
            raise
        except Exception as error:  # a damaged zip file raises errors of a dozen classes
            raise damaged(path) from error


def damaged(path: str | os.PathLike[str]) -> InvalidInput:
    return InvalidInput(f"{path} is not a whole superconcept model. Copy it again, or train it again.")


def member(members: Members, name: str) -> Any:
    content = members[name]
    return np.load(io.BytesIO(content), allow_pickle=False) if name.endswith(".npy") else content


def header_of(members: Members) -> dict[str, Any]:
    def resolved(value: dict[str, Any]) -> Any:
        return member(members, value["$member"]) if value.keys() == {"$member"} else value

    return json.loads(members["model.json"], object_hook=resolved)


def ontology_state(space: ConceptSpace, ontology: Ontology) -> dict[str, Any]:
    """An ontology's labels and links, and its compiled annotator."""
    described = {
        "language": ontology.language,
        "max_depth": ontology.max_depth,
        "settings": asdict(ontology.settings),
        "concepts": [
            (c.id, c.name, c.synonyms, c.broader, c.related, c.tree_numbers) for c in ontology.concepts
        ],
    }
    links = space.hierarchy
    return {
        "name": space.name,
        "described": json.dumps(described).encode(),
        "links": np.array([links.below, links.above, links.distance]),
        "annotator": space.annotator.to_bytes(),
        "version": VERSION,
    }


def ontology_from_state(state: Mapping[str, Any]) -> tuple[ConceptSpace, Ontology]:
    """The annotator is compiled again from the labels if the saved one belongs to another release."""
    described = json.loads(state["described"])
    concepts = [
        Concept(id, label, synonyms, broader, list(map(tuple, related)), numbers)
        for id, label, synonyms, broader, related, numbers in described["concepts"]
    ]
    settings = MatchSettings.from_json(described["settings"])
    ontology = Ontology(concepts, described["language"], described["max_depth"], settings)
    annotator = Annotator.from_bytes(state["annotator"]) if state["version"] == VERSION else None
    hierarchy = Hierarchy(len(concepts), *state["links"])
    return ConceptSpace.of(state["name"], ontology, hierarchy, annotator), ontology

"""Opening a saved model of any kind and any released format."""

import os
from pkgutil import resolve_name
from typing import Any

from superconcept.classifiers.archive import FORMAT_VERSION, Members, damaged, header_of, member, read_members
from superconcept.classifiers.base import Model, Record
from superconcept.core.errors import InvalidInput

# By name, so that a kind's libraries are imported only when a model needs them.
KINDS = {
    "classifier": "superconcept.classifiers.model:Classifier",
    "indexer": "superconcept.indexing.indexer:Indexer",
}


def load_model(path: str | os.PathLike[str]) -> Model:
    """Open a file that ``Model.save`` wrote. No server is needed.

    Examples
    --------
    >>> load_model("notes.model").predict(["A gadwall on the mill pond."])
    ['birds']
    """
    members = read_members(path)
    try:
        header = header_of(members)
        if header["format"] == 1:
            header = _from_format_1(header, members)
        if header["format"] != FORMAT_VERSION:
            raise InvalidInput(
                f"{path} has format version {header['format']}, and this release reads versions up to "
                f"{FORMAT_VERSION}. Upgrade superconcept to open it."
            )
        return resolve_name(KINDS[header["kind"]]).from_state(header["state"])
    except (EOFError, IndexError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise damaged(path) from error


def _from_format_1(header: dict[str, Any], members: Members) -> dict[str, Any]:
    """Format 1 had only linear classifiers of terms and concepts, and no probabilities."""
    configuration = header["configuration"]
    blocks = [
        {**block, "kind": "concepts" if block["ontology"] else "terms"} for block in configuration["blocks"]
    ]
    states = []
    for index, block in enumerate(blocks):
        columns, scale = (member(members, f"block{index}/{part}.npy") for part in ("columns", "scale"))
        states.append(
            {"scale": scale, **({"positions": columns} if block["ontology"] else {"names": header["terms"]})}
        )
    weighting = {name: configuration[name] for name in ("title_weight", "relevance", "selection", "k")}
    metric = "accuracy" if header["single"] else "micro-F1"
    state = {
        "categories": header["categories"],
        "names": header["categories"],
        "record": Record(settings=configuration, metric=metric, validation=header["validation"]).state(),
        "featurizer": {
            "blocks": blocks,
            "states": states,
            "widths": [len(own["scale"]) for own in states],
            "weighting": {"scheme": configuration["weighting"], **weighting},
            "language": header["language"],
        },
        "backend": configuration["classifier"],
        "fitted": {part: member(members, f"{part}.npy") for part in ("weights", "bias")},
        "rule": {
            "single": header["single"],
            "at_least_one": header["at_least_one"],
            "thresholds": member(members, "thresholds.npy"),
            "needs_evidence": False,
        },
        "calibration": None,
        "aim": None,
        "ontologies": [
            {
                "name": name,
                "described": members[f"ontology{index}/concepts.json"],
                "links": member(members, f"ontology{index}/links.npy"),
                "annotator": members[f"ontology{index}/annotator"],
                "version": header["annotator"],
            }
            for index, name in enumerate(header["ontologies"])
        ],
    }
    return {"format": 2, "kind": "classifier", "state": state}

"""The saved model: a zip file of JSON and NumPy arrays, none of which can run code when it is read.

``model.json`` has the format version. Each ontology comes with its labels and all its links, from
which the annotator is compiled again if the one that was saved belongs to another release.
"""

import io
import json
import os
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from superconcept.classifiers.backends import Linear
from superconcept.classifiers.decisions import Rule
from superconcept.classifiers.model import Model
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, Hierarchy, MatchSettings, Ontology
from superconcept.core.outputs import replacing
from superconcept.features.configuration import Configuration
from superconcept.features.featurizer import Featurizer
from superconcept.features.space import ConceptSpace
from superconcept.text.annotator import annotator

FORMAT_VERSION = 1
SIZE_LIMIT = 8 << 30


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    linear, featurizer = model.linear, model.featurizer
    header = {
        "format": FORMAT_VERSION,
        "annotator": annotator.VERSION,
        "categories": model.categories,
        "language": model.language,
        "configuration": model.configuration,
        "validation": model.validation,
        "single": model.rule.single,
        "at_least_one": model.rule.at_least_one,
        "terms": featurizer.terms,
        "ontologies": list(model.ontologies),
    }
    arrays: dict[str, np.ndarray]
    arrays = {"weights": linear.weights, "bias": linear.bias, "thresholds": model.rule.thresholds}
    for block, (columns, scale) in enumerate(zip(featurizer.columns, featurizer.scales, strict=True)):
        arrays |= {f"block{block}/columns": columns, f"block{block}/scale": scale}
    with (
        replacing(path, compress=False) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        file.writestr("model.json", json.dumps(header))
        for index, (name, ontology) in enumerate(model.ontologies.items()):
            space = featurizer.spaces[name]
            described = {
                "language": ontology.language,
                "max_depth": ontology.max_depth,
                "settings": asdict(ontology.settings),
                "concepts": [
                    (c.id, c.name, c.synonyms, c.broader, c.related, c.tree_numbers)
                    for c in ontology.concepts
                ],
            }
            file.writestr(f"ontology{index}/concepts.json", json.dumps(described))
            file.writestr(f"ontology{index}/annotator", space.annotator.to_bytes())
            links = space.hierarchy
            arrays[f"ontology{index}/links"] = np.array([links.below, links.above, links.distance])
        for name, array in arrays.items():
            with file.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_model(path: str | os.PathLike[str]) -> Model:
    """Open a file that ``Model.save`` wrote. No server is needed."""
    if not Path(path).is_file():
        raise SuperconceptError(f"There is no model file {path}.")
    try:
        with zipfile.ZipFile(path) as file:
            if sum(member.file_size for member in file.infolist()) > SIZE_LIMIT:
                raise SuperconceptError(f"{path} unpacks to more than the limit of {SIZE_LIMIT >> 30} GB.")
            header = json.loads(file.read("model.json"))
            if header["format"] != FORMAT_VERSION:
                raise SuperconceptError(
                    f"{path} has format version {header['format']}, and this release reads version "
                    f"{FORMAT_VERSION}. Upgrade superconcept to open it."
                )
            return _model(file, header)
    except (EOFError, KeyError, MemoryError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise SuperconceptError(f"{path} is not a whole superconcept model.") from error


def _model(file: zipfile.ZipFile, header: dict[str, Any]) -> Model:
    def array(name: str) -> np.ndarray:
        return np.load(io.BytesIO(file.read(f"{name}.npy")), allow_pickle=False)

    ontologies, spaces = {}, {}
    for index, name in enumerate(header["ontologies"]):
        described = json.loads(file.read(f"ontology{index}/concepts.json"))
        concepts = [
            Concept(id, label, synonyms, broader, list(map(tuple, related)), numbers)
            for id, label, synonyms, broader, related, numbers in described["concepts"]
        ]
        settings = MatchSettings.from_json(described["settings"])
        ontologies[name] = Ontology(concepts, described["language"], described["max_depth"], settings)
        current = header["annotator"] == annotator.VERSION
        compiled = (
            annotator.Annotator.from_bytes(file.read(f"ontology{index}/annotator")) if current else None
        )
        hierarchy = Hierarchy(len(concepts), *array(f"ontology{index}/links"))
        spaces[name] = ConceptSpace.of(name, ontologies[name], hierarchy, compiled)
    configuration = Configuration.from_json(header["configuration"])
    blocks = range(len(configuration.blocks))
    columns, scales = ([array(f"block{block}/{part}") for block in blocks] for part in ("columns", "scale"))
    linear = Linear(array("weights"), array("bias"))
    if linear.weights.shape != (sum(map(len, columns)), len(header["categories"])):
        raise ValueError("the weights do not fit the features")
    featurizer = Featurizer(configuration, spaces, header["terms"], columns, scales)
    rule = Rule(header["single"], header["at_least_one"], array("thresholds"))
    return Model(
        header["categories"], header["language"], featurizer, linear, rule, ontologies, header["validation"]
    )

"""Annif as a peer, in an environment of its own that is made on first use.

The environment and the trained projects are kept in ``SUPERCONCEPT_ANNIF``, by default in the user's cache.
Making the environment needs ``micromamba``, and 4 GB of disk while NLTK's data is unpacked.
"""

import configparser
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from superconcept.core import paths
from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.ontology.reading import write_ontology

VERSION = "1.5.0"
HOME = Path(os.environ.get("SUPERCONCEPT_ANNIF") or paths.cache() / f"annif-{VERSION}").absolute()
PROGRAMS = HOME / "venv" / "bin"
WORKER = Path(__file__).with_name("annif_worker.py")
URI = "http://example.org/subject/"  # followed by a concept's position

Settings = dict[str, dict[str, Any]]  # by project id, the lines of Annif's projects.cfg


def install() -> None:
    """Install Annif and the tokenizer that it would otherwise download."""
    if (HOME / "installed").exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("This benchmark needs micromamba, to fetch NLTK's tokenizer from conda-forge.")
    subprocess.run([sys.executable, "-m", "venv", HOME / "venv"], check=True)
    subprocess.run([PROGRAMS / "pip", "install", "-q", f"annif[omikuji]=={VERSION}"], check=True)
    with tempfile.TemporaryDirectory(dir=HOME) as scratch:
        prefix = Path(scratch) / "nltk"
        create = ["micromamba", "create", "-q", "-y", "--no-deps", "-r", scratch, "-p", prefix]
        subprocess.run([*create, "-c", "conda-forge", "nltk_data"], check=True, stdout=sys.stderr)
        punkt = prefix / "lib" / "nltk_data" / "tokenizers" / "punkt"
        convert = [PROGRAMS / "python", WORKER, "convert-tokenizer", punkt]
        subprocess.run(convert, env=_environment(), check=True)
    (HOME / "installed").touch()


def _environment() -> dict[str, str]:
    return {**os.environ, "NLTK_DATA": str(HOME / "nltk_data")}


@dataclass(frozen=True)
class Answer:
    scores: csr_array  # texts x concepts
    batch_seconds: float  # for all the texts
    single_seconds: float  # for one text


@dataclass(frozen=True)
class Projects:
    """A folder of trained projects. Run ``PROGRAMS / "annif"`` with ``environment`` to use them."""

    folder: Path
    concepts: int

    @property
    def environment(self) -> dict[str, str]:
        own = {"ANNIF_PROJECTS": self.folder / "projects.cfg", "ANNIF_DATADIR": self.folder / "data"}
        return _environment() | {name: str(path) for name, path in own.items()}

    @property
    def training(self) -> dict[str, dict[str, float]]:
        """By project id, the ``cpu_seconds`` and ``megabytes`` that its training took."""
        return json.loads((self.folder / "training.json").read_text())

    def run(self, *arguments: object) -> dict[str, float]:
        """Run an Annif command, and give what it took."""
        line = [str(PROGRAMS / "annif"), *map(str, arguments)]
        with (
            (self.folder / "log.txt").open("a") as log,
            subprocess.Popen(line, env=self.environment, stdout=log, stderr=log) as child,
        ):
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{line} failed: see {self.folder / 'log.txt'}.")
        return {"cpu_seconds": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss / 1e3}

    def suggest(self, texts: list[str], project_ids: list[str]) -> dict[str, Answer]:
        asked, answered = self.folder / "texts.json", self.folder / "answers.json"
        asked.write_text(json.dumps(texts))
        line = [PROGRAMS / "python", WORKER, "suggest", asked, answered, *project_ids]
        subprocess.run(line, env=self.environment, stdout=subprocess.DEVNULL, check=True)
        answers = json.loads(answered.read_text())
        return {id: Answer(self._scores(one.pop("suggestions")), **one) for id, one in answers.items()}

    def _scores(self, suggestions: list[list[tuple[str, float]]]) -> csr_array:
        hits = [hit for of_text in suggestions for hit in of_text]
        columns = [int(uri.removeprefix(URI)) for uri, _ in hits]
        pointers = np.cumsum([0, *map(len, suggestions)])
        scores = np.array([score for _, score in hits], np.float32)
        return csr_array((scores, columns, pointers), shape=(len(suggestions), self.concepts))


def trained(
    name: str, settings: Settings, ontology: Ontology, texts: list[str], subjects: csr_array
) -> Projects:
    """The projects, trained now unless they have been on the same documents with the same settings.

    Besides Annif's own settings, a project may have ``docs_limit``: how many documents it is trained on.
    """
    install()
    uris = [" ".join(f"<{URI}{column}>" for column in row) for row in subjects.tolil().rows]
    table = "".join(f"{' '.join(text.split())}\t{own}\n" for text, own in zip(texts, uris, strict=True))
    labels = [concept.synonyms for concept in ontology.concepts]
    digest = hashlib.sha256(json.dumps([settings, labels, table]).encode()).hexdigest()[:12]
    projects = Projects(HOME / "projects" / f"{name}-{digest}", len(ontology.concepts))
    folder = projects.folder
    if (folder / "training.json").exists():
        return projects

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "documents.tsv").write_text(table, encoding="utf-8")
    write_ontology(_with_uris(ontology), folder / "vocabulary.ttl")
    configuration = configparser.ConfigParser()
    for id, own in settings.items():
        configuration[id] = {"name": id, "language": ontology.language, "vocab": "subjects", **own}
    with (folder / "projects.cfg").open("w") as file:
        configuration.write(file)
    projects.run("load-vocab", "subjects", folder / "vocabulary.ttl")
    training = {
        id: projects.run("train", id, folder / "documents.tsv", "-d", own.get("docs_limit", len(texts)))
        for id, own in settings.items()
        if own["backend"] != "ensemble"
    }
    (folder / "training.json").write_text(json.dumps(training))
    return projects


def _with_uris(ontology: Ontology) -> Ontology:
    uri = {concept.id: f"{URI}{position}" for position, concept in enumerate(ontology.concepts)}
    concepts = [
        Concept(
            uri[concept.id],
            concept.name,
            concept.synonyms,
            [uri[parent] for parent in concept.broader],
            [(kind, uri[other]) for kind, other in concept.related],
        )
        for concept in ontology.concepts
    ]
    return replace(ontology, concepts=concepts, former_ids={})

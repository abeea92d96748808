"""Rerunning Bloehdorn, Cimiano and Hotho."""

import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core import paths, progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import MatchSettings
from superconcept.core.outputs import replacing
from superconcept.core.records import Experiment
from superconcept.features.space import ConceptSpace
from superconcept.formats.corpus.judgements import read_judgements
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.datasets import stop_words
from superconcept.formats.ontology.checks import checked
from superconcept.graph.store import names, ontologies, ontology_loads
from superconcept.graph.store.names import Stored
from superconcept.papers.bloehdorn import corpora as tasks
from superconcept.papers.bloehdorn.experiments import reproduce
from superconcept.papers.bloehdorn.published import TAXONOMIES
from superconcept.taxonomy.learn.learning import learn, texts_to_learn_from
from superconcept.taxonomy.learn.recipes import recipe_for
from superconcept.workflows.annotation import annotator_of
from superconcept.workflows.corpora import fetch_documents, load_corpus
from superconcept.workflows.ontologies import load_ontology
from superconcept.workflows.results import run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import File, Store
from superconcept.workflows.taxonomies import contexts_of

Files = File | Iterable[File]


_USUAL_FILES = ("ohsumed.87", "ohsumed.87.gz", "pubmed20n0014.xml.gz")


_WINDOW = 3


def reproduce_bloehdorn(
    store: Store,
    files: Files = (),
    *,
    judgements: Files = (),
    mesh: File = "mesh",
    clustering_corpus: File = "ohsumed-23",
    noun_phrases: bool = False,
    spacy_model: str | None = None,
    seed: int = 0,
) -> Experiment:
    """Learn the paper's three taxonomies, and store its Tables 1 and 2 as ``table_1`` and ``table_2``.

    ``files`` are PubMed XML files, or ``ohsumed.87`` and perhaps the later years, or a stored corpus.
    With ``judgements``, Table 2 clusters their documents that answer exactly one query, and otherwise
    ``clustering_corpus``. An interrupted run goes on from its last finished step.
    """

    sources, stopped = _listed(files) or [_usual_file()], sorted(stop_words())
    year_1987 = [source for source in sources if "ohsumed.87" in Path(source).name]
    if judged := [read_judgements(path) for path in _listed(judgements)]:
        stored = len(sources) == 1 and not Path(sources[0]).exists()
        with progress.step("Reading the judged documents"):
            found = fetch_documents(store, str(sources[0])) if stored else read_corpus(sources)
            to_cluster = tasks.answering_one_query(found, judged)
        origin = "relevant to exactly one query, as in the paper."
    else:
        other = load_corpus(store, clustering_corpus).name
        to_cluster = tasks.clustering_task(fetch_documents(store, other))
        origin = f"of {other}. They stand in for the paper's 4,389 answers to OHSUMED's 106 queries."
    corpus = load_corpus(store, year_1987 or sources).name
    documents, headings = tasks.classification_task(fetch_documents(store, corpus), seed)
    reference = names.find(store.database, "ontology", load_ontology(store, mesh).name)
    settings = MatchSettings(
        window=_WINDOW, noun_phrases=noun_phrases, stem_fallback=True, spacy_model=spacy_model
    )
    inputs = [_digest(documents), _digest(to_cluster), reference.digest, stopped, settings, seed]
    question = stamp("bloehdorn", corpus, origin, inputs)
    folder = paths.home() / "unfinished" / question

    def run() -> Experiment:
        learned = _paper_taxonomies(store, documents, reference, settings, seed)
        spaces = {key: _paper_space(store, stored.name, settings) for key, stored in learned.items()}
        experiment = reproduce(
            corpus, documents, headings, to_cluster, spaces, stopped, seed, partial(_kept, folder)
        )
        experiment.summary["ontologies"] = {key: stored.name for key, stored in learned.items()}
        experiment.summary["notes"] = _notes(
            corpus, documents, len(headings), to_cluster, origin, noun_phrases
        )
        return experiment

    experiment = run_once(store, question, [reference], run)
    shutil.rmtree(folder, ignore_errors=True)
    return experiment


def _paper_taxonomies(
    store: Store, documents: list[Document], mesh: Stored, settings: MatchSettings, seed: int
) -> dict[str, Stored]:
    """MeSH and the three taxonomies, learned from the training documents unless already stored."""

    texts, found = texts_to_learn_from(documents), {"mesh": mesh}
    contexts = cache(lambda: contexts_of(texts, settings.spacy_model))
    for name in TAXONOMIES:
        recipe = recipe_for(name, seed=seed)
        source = stamp(recipe, _digest(documents), mesh.digest, settings)
        stored = next((s for s in names.listed(store.database, "ontology") if s.source == source), None)
        if stored is None:
            taxonomy = learn(
                texts, recipe, contexts, within=annotator_of(store, mesh) if recipe.within else None
            )
            taxonomy = checked(replace(taxonomy, settings=settings))
            stored = ontology_loads.store(store.database, taxonomy, name, source, False)
        progress.say(f"{name} has {(stored.size + 1) // 2:,} terms, and is stored as {stored.name}.")
        found[name] = stored
    return found


def _paper_space(store: Store, name: str, settings: MatchSettings) -> ConceptSpace:
    """A stored ontology's links, with an annotator that matches as the paper's does."""

    def work(stored: Stored) -> ConceptSpace:
        ontology = replace(ontologies.fetch(store.database, stored), settings=settings)
        return ConceptSpace.of(name, ontology, ontologies.hierarchy(store.database, stored))

    return store.read("ontology", name, work)


def _listed(files: Files) -> list[File]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def _usual_file() -> Path:
    for name in _USUAL_FILES:
        if (path := paths.data() / name).is_file():
            return path
    raise InvalidInput(
        f"Name the documents: OHSUMED's ohsumed.87, or any PubMed XML file of indexed citations. "
        f"{paths.data()} has neither ohsumed.87 nor {_USUAL_FILES[-1]}."
    )


def _digest(documents: list[Document]) -> str:
    digest = sha256()
    for document in documents:
        digest.update(ascii(document).encode())
    return digest.hexdigest()


def _kept(folder: Path, name: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:

    path = folder / f"{name}.npy"
    if path.exists():
        return np.load(path)
    array = make()
    with replacing(path) as stream:
        np.save(stream, array)
    return array


def _notes(
    corpus: str,
    documents: list[Document],
    headings: int,
    to_cluster: list[Document],
    origin: str,
    noun_phrases: bool,
) -> list[str]:
    tested, clusters = sum(d.split == "test" for d in documents), len({d.labels for d in to_cluster})
    notes = [
        f"Table 1 has {len(documents) - tested:,} training and {tested:,} test documents of {corpus}, and "
        f"its {headings} commonest headings other than check tags. The paper has 36,369 and 18,341 of "
        "ohsumed.87; on other documents, compare the gains and not the levels.",
        f"Table 2 has {clusters} clusters and the {len(to_cluster):,} documents {origin}",
        "The taxonomies are learned from Table 1's training documents; the paper's saw its test set too.",
    ]
    if not noun_phrases:
        notes.append("The paper matches only noun phrases. That is slow, and needs --noun-phrases.")
    return notes

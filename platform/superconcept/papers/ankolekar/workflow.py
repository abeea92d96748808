"""Rerunning Ankolekar, Seo and Sycara."""

from io import BytesIO
from pathlib import Path

from superconcept.core import progress
from superconcept.core.outputs import replacing
from superconcept.core.records import Experiment
from superconcept.formats.datasets import stop_words
from superconcept.graph.store import corpora, ontologies
from superconcept.graph.store.names import Stored
from superconcept.papers.ankolekar.claims import CATEGORIES
from superconcept.papers.ankolekar.experiments import ontology_file, reproduce
from superconcept.workflows.corpora import load_corpus
from superconcept.workflows.files import write_table
from superconcept.workflows.ontologies import load_ontology
from superconcept.workflows.results import fetch_experiment, run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import File, Store


def reproduce_ankolekar(
    store: Store,
    corpus: File = "reuters-lewis",
    *,
    output: File | None = None,
    repeats: int = 10,
    seed: int = 0,
) -> Experiment:
    """Run the paper's experiments on Reuters-21578, and store them with the corpus and ontologies.

    The result's tables are ``claims``, ``table_1``, ``categories``, ``coverage``, ``classification``,
    ``dependencies`` and ``few_examples``. The folder ``output`` gets them as CSV and the figures as PNG.
    ``repeats`` and ``seed`` govern the draws of few positive examples.
    """

    stopped = sorted(stop_words())
    name = load_corpus(store, corpus).name
    stored_as = {category: load_ontology(store, ontology_file(category)).name for category in CATEGORIES}
    progress.say(f"Using the corpus {name} and the ontologies {', '.join(stored_as.values())}.")

    def work(stored: Stored, found: list[Stored]) -> Experiment:
        def run() -> Experiment:
            documents = [document for page in corpora.pages(store.database, stored) for document in page]
            read = {c: ontologies.fetch(store.database, o) for c, o in zip(CATEGORIES, found, strict=True)}
            experiment = reproduce(documents, read, stopped, name, repeats, seed)
            experiment.summary["ontologies"] = stored_as
            return experiment

        inputs = [stored, *found]
        question = stamp("ankolekar", [(s.name, s.digest) for s in inputs], stopped, repeats, seed)
        return run_once(store, question, inputs, run)

    experiment = store.read_with(name, stored_as.values(), work)
    if output is not None:
        _write(experiment, Path(output))
    return experiment


def ankolekar_figures(store: Store, id: str) -> dict[str, bytes]:
    """The figures of a stored reproduction, by name, as PNG."""
    from superconcept.papers.ankolekar.figures import figures

    drawn = {}
    with progress.step("Drawing figures") as advance:
        for name, figure in figures(fetch_experiment(store, id, predictions=False).tables):
            figure.savefig(stream := BytesIO(), format="png")
            drawn[name] = stream.getvalue()
            advance(1)
    return drawn


def _write(experiment: Experiment, folder: Path) -> None:
    from superconcept.papers.ankolekar.figures import figures

    for name, table in experiment.tables.items():
        write_table(folder / f"{name}.csv", table)
    with progress.step("Drawing figures") as advance:
        for name, figure in figures(experiment.tables):
            with replacing(folder / f"{name}.png") as stream:
                figure.savefig(stream, format="png")
            advance(1)

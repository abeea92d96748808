"""Rerunning Ankolekar, Seo and Sycara."""

from pathlib import Path

from superconcept import progress
from superconcept.client.base import stamp
from superconcept.client.files import write_csv
from superconcept.client.results import Results
from superconcept.client.storage import File
from superconcept.experiments.records import Experiment
from superconcept.graph import corpora, ontologies
from superconcept.graph.names import Stored


class Ankolekar(Results):
    def reproduce_ankolekar(
        self, corpus: File = "reuters-lewis", *, output: File | None = None, repeats: int = 10, seed: int = 0
    ) -> Experiment:
        """Run the paper's experiments on Reuters-21578, and store them with the corpus and ontologies.

        The result's tables are ``claims``, ``table_1``, ``categories``, ``coverage``, ``classification``,
        ``dependencies`` and ``few_examples``. The folder ``output`` gets them as CSV and the figures as PNG.
        ``repeats`` and ``seed`` govern the draws of few positive examples.
        """
        from superconcept.experiments.ankolekar import ontology_file, reproduce
        from superconcept.experiments.ankolekar_claims import CATEGORIES
        from superconcept.formats.datasets import stop_words

        stopped = sorted(stop_words())
        name = self.load_corpus(corpus).name
        stored_as = {category: self.load_ontology(ontology_file(category)).name for category in CATEGORIES}
        progress.say(f"Using the corpus {name} and the ontologies {', '.join(stored_as.values())}.")

        def work(stored: Stored, some: list[Stored]) -> Experiment:
            def run() -> Experiment:
                documents = [document for page in corpora.pages(self._database, stored) for document in page]
                read = {c: ontologies.fetch(self._database, o) for c, o in zip(CATEGORIES, some, strict=True)}
                experiment = reproduce(documents, read, stopped, name, repeats, seed)
                experiment.summary["ontologies"] = stored_as
                return experiment

            inputs = [stored, *some]
            question = stamp("ankolekar", [(s.name, s.digest) for s in inputs], stopped, repeats, seed)
            return self._once(question, inputs, run)

        experiment = self._read_with(name, stored_as.values(), work)
        if output is not None:
            _write(experiment, Path(output))
        return experiment


def _write(experiment: Experiment, folder: Path) -> None:
    from superconcept.experiments.ankolekar_figures import figures
    from superconcept.formats.outputs import replacing

    for name, table in experiment.tables.items():
        write_csv(folder / f"{name}.csv", table)
    with progress.step("Drawing figures") as advance:
        for name, figure in figures(experiment.tables):
            with replacing(folder / f"{name}.png") as stream:
                figure.savefig(stream, format="png")
            advance(1)

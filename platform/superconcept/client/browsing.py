"""What an interface needs to stay quick: what is ready, what has changed, and what is worth keeping."""

import shutil
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from superconcept import paths, progress
from superconcept.client.base import Names, as_list, stamp
from superconcept.client.classifiers import Classifiers
from superconcept.depth import Depth, resolve_depth
from superconcept.graph import mentions, names, ontologies
from superconcept.graph.names import SPAN, Kind, Stored
from superconcept.text import VERSION

if TYPE_CHECKING:
    from superconcept.estimators.model import Model


@dataclass(frozen=True)
class Edit:
    """An ontology's scores before and after an edit, with the gain's paired 95% interval."""

    experiment: str  # the id of the edited ontology's comparison
    metric: str
    before: float
    after: float
    gain_low: float
    gain_high: float
    documents: int


class Browsing(Classifiers):
    def versions(self, kind: Kind) -> dict[str, str]:
        """Each stored name, with a string that changes whenever its content does."""
        return {stored.name: stored.digest for stored in names.listed(self._database, kind)}

    def data_sets(self, kind: Kind) -> tuple[str, ...]:
        """The names of the public corpora or ontologies."""
        from superconcept.formats import datasets

        return datasets.CORPORA if kind == "corpus" else datasets.ONTOLOGIES

    def is_annotated(self, corpus: str, ontology: str) -> bool:
        """Whether the mentions are stored, so that whatever needs them answers at once."""

        def work(documents: Stored, some: list[Stored]) -> bool:
            return mentions.are_complete(self._database, documents, some[0], VERSION)

        return self._read_with(corpus, [ontology], work)

    def openings(self, corpus: str, ids: list[str], length: int = 110) -> list[str]:
        """How each document begins, on one line; empty for an id that the corpus lacks."""

        def work(stored: Stored) -> list[str]:
            rows = self._database.read("openings", corpus=stored.key, span=SPAN, ids=ids, length=length + 1)
            found = {
                row["id"]: row["text"][:length].strip() + "…" * (len(row["text"]) > length) for row in rows
            }
            return [found.get(id, "").replace("\n", " · ") for id in ids]

        return self._read("corpus", corpus, work)

    def concept_names(self, ontology: str, ids: list[str]) -> dict[str, str]:
        """The name for each of the ids that the ontology has."""

        def work(stored: Stored) -> dict[str, str]:
            rows = self._database.read("concept_names", ontology=stored.key, span=SPAN, ids=ids)
            return {row["id"]: row["name"] for row in rows}

        return self._read("ontology", ontology, work)

    def document_frequencies(self, corpus: str, ontology: str, depth: Depth) -> pd.Series:
        """By concept id, how many documents mention it or anything up to ``depth`` steps below it."""
        from superconcept.features.blocks import document_frequency, generalise

        def work(documents: Stored, some: list[Stored]) -> pd.Series:
            (concepts,) = some

            def pull() -> tuple:
                ids = pd.Index(ontologies.member_values(self._database, concepts, "id"))
                found = self._mentions(documents, concepts, "count")
                self._still_named(concepts)
                return found, ids

            found, ids = self._remembered(f"mentions of {concepts.digest}", documents, pull)
            steps = resolve_depth(depth, concepts.summary["max_depth"])
            return pd.Series(document_frequency(generalise(found, self._hierarchy(concepts), steps)), ids)

        return self._read_with(corpus, [ontology], work)

    def model_file(self, corpus: str, ontologies: Names) -> Path:
        """Where ``keep_model`` puts its model. It exists only if trained on the present content."""

        def work(*inputs: Stored) -> Path:
            version = stamp([stored.digest for stored in inputs])[:16]
            return _models(corpus) / f"{_hashed(as_list(ontologies))}-{version}.model"

        return self._read_with(corpus, ontologies, lambda documents, some: work(documents, *some))

    def keep_model(self, corpus: str, ontologies: Names) -> "Model":
        """Train on words and concepts, and save the model in place of any older one of the same names."""
        path = self.model_file(corpus, ontologies)
        model = self.train(corpus, ontologies, features="both" if as_list(ontologies) else "terms")
        if path == self.model_file(corpus, ontologies):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            for older in path.parent.glob(f"{path.name.partition('-')[0]}-*.model"):
                older.unlink(missing_ok=True)
            model.save(path)
        return model

    def delete_corpus(self, name: str) -> None:
        """Delete a corpus, its mentions and the models kept for it. Stored results stay."""
        super().delete_corpus(name)
        shutil.rmtree(_models(name), ignore_errors=True)

    def compare_edit(self, corpus: str, before: str | None, after: str) -> Edit:
        """Score an ontology that took suggestions against the original, or against words alone for None.

        Only documents that the suggestions did not come from are scored.
        """
        from superconcept.experiments.comparison import CHOSEN, WORDS
        from superconcept.experiments.measures import micro_f1
        from superconcept.experiments.significance import paired_gain
        from superconcept.taxonomy.suggest import is_held_back

        new = self.experiment(self.compare(corpus, [after]).id)
        old = self.experiment(self.compare(corpus, [before]).id) if before else new
        (first,) = (run for run in old.runs if run.name == (CHOSEN if before else WORDS))
        (second,) = (run for run in new.runs if run.name == CHOSEN)
        ids = [id for id in new.truth if id in old.truth]
        if not self.describe_corpus(corpus).splits.get("test"):
            held_back = {document.id for document in self.stream_documents(corpus) if is_held_back(document)}
            ids = [id for id in ids if id in held_back]
        sides = new.truth, first.predictions, second.predictions
        categories = sorted({label for side in sides for id in ids for label in side[id]})
        truth, one, other = (np.array([[c in side[id] for c in categories] for id in ids]) for side in sides)
        gain = paired_gain(truth, one, other)
        scores = micro_f1(truth, one), micro_f1(truth, other)
        return Edit(new.id, second.metric, *scores, gain.low, gain.high, len(ids))

    def ankolekar_figures(self, id: str) -> dict[str, bytes]:
        """The figures of a stored reproduction, by name, as PNG."""
        from superconcept.experiments.ankolekar_figures import figures

        drawn = {}
        with progress.step("Drawing figures") as advance:
            for name, figure in figures(self.experiment(id, predictions=False).tables):
                figure.savefig(stream := BytesIO(), format="png")
                drawn[name] = stream.getvalue()
                advance(1)
        return drawn


def _hashed(names: object) -> str:
    return sha256(ascii(names).encode()).hexdigest()[:16]


def _models(corpus: str) -> Path:
    return paths.home() / "models" / _hashed(corpus)

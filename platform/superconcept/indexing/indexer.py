"""A subject indexer: a model whose categories are all the concepts of an ontology."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy.sparse import csr_array

from superconcept.classifiers.aims import Aim
from superconcept.classifiers.archive import ontology_from_state, ontology_state
from superconcept.classifiers.base import Model, Ranked, Record, in_batches
from superconcept.core.errors import NotFound, listing
from superconcept.core.options.declaring import declared, takes
from superconcept.core.options.indexing import SubjectOptions
from superconcept.evaluation.subjects import subject_scores
from superconcept.features.kernels import Cells
from superconcept.features.space import ConceptSpace
from superconcept.indexing import rows
from superconcept.indexing.labels import LabelResolver
from superconcept.indexing.reading import Reader
from superconcept.indexing.saving import scorer_from_state, scorer_state
from superconcept.indexing.scorer import Scorer
from superconcept.indexing.thesaurus import reader_of

if TYPE_CHECKING:
    from superconcept.classifiers.explanation import Explanation

_LIMIT = declared(SubjectOptions)["limit"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Indexer(Model):
    """Suggests an ontology's concepts as the subjects of texts. Get one from ``kb.train_indexer``.

    ``predict`` gives a list of concept ids for each text, the most probable first. A concept that nothing in
    a text points to has the probability 0, and ``rank`` leaves it out.

    Attributes
    ----------
    threshold : the least probability of a predicted subject.
    document_ids : the labelled documents that it learned from.
    unknown_labels : their labels that name no concept, or several, and how often each occurs.
    """

    kind = "indexer"

    space: ConceptSpace
    language: str
    scorer: Scorer
    threshold: float
    document_ids: list[str]
    unknown_labels: dict[str, int] = field(default_factory=dict)

    @property
    def spaces(self) -> Mapping[str, ConceptSpace]:
        return {self.space.name: self.space}

    @cached_property
    def reader(self) -> Reader:
        return reader_of(self.space, self.language)

    @cached_property
    def _resolver(self) -> LabelResolver:
        return LabelResolver(self.ontologies[self.space.name])

    def __str__(self) -> str:
        count = len(self.document_ids)
        source = f"trained on {count:,} documents" if count else "going by mentions alone"
        parts = [f"subject indexer for the {len(self.categories):,} concepts of {self.space.name}, {source}"]
        if self.validation is not None:
            parts.append(f"held-out micro-F1 {self.validation:.1%}")
        return "; ".join(parts) + "." + (f" {self.aim}" if self.aim else "")

    @takes(SubjectOptions)
    def suggest(self, texts: Iterable[str], **options: Any) -> Iterator[list[Ranked]]:
        """A stream of each text's predicted subjects, with their names and probabilities.

        Examples
        --------
        >>> [best.name for best in next(indexer.suggest(["A gadwall on the mill pond."], limit=1))]
        ['gadwall']
        """
        chosen = SubjectOptions.of(options)
        threshold = self.threshold if chosen.threshold is None else chosen.threshold
        return self._stream(texts, threshold, chosen.limit)

    def stream_ranks(self, texts: Iterable[str], limit: int = 10) -> Iterator[list[Ranked]]:
        return self._stream(texts, 0, _LIMIT.checked(limit))

    def _stream(self, texts: Iterable[str], threshold: float, limit: int | None) -> Iterator[list[Ranked]]:
        return chain.from_iterable(
            in_batches(lambda batch: self._suggestions(self._candidates(batch), threshold, limit), texts)
        )

    def _candidates(self, batch: list[str]) -> Cells:
        return self.scorer.probabilities(self.reader.read(batch))

    def _suggestions(self, candidates: Cells, threshold: float, limit: int | None) -> list[list[Ranked]]:
        passing = rows.selected(candidates, candidates.values >= np.float64(threshold))
        values, columns, starts = rows.greatest(passing, limit or len(self.categories))
        pairs = zip(columns.tolist(), values.tolist(), strict=True)
        ranked = [Ranked(self.categories[column], self.names[column], value) for column, value in pairs]
        return [ranked[first:last] for first, last in pairwise(starts.tolist())]

    def _labels(self, batch: list[str]) -> list[Any]:
        return self._predictions(self._candidates(batch))

    def _probabilities(self, batch: list[str]) -> csr_array:
        return self._matrix(self._candidates(batch))

    def _labels_and_probabilities(self, batch: list[str]) -> tuple[list[Any], csr_array]:
        candidates = self._candidates(batch)
        return self._predictions(candidates), self._matrix(candidates)

    def _predictions(self, candidates: Cells) -> list[Any]:
        return [[one.category for one in own] for own in self._suggestions(candidates, self.threshold, None)]

    def _matrix(self, candidates: Cells) -> csr_array:
        matrix = rows.as_matrix(candidates, len(self.categories))
        matrix.sort_indices()
        return matrix

    def explain(self, text: str, categories: str | Iterable[str] | None = None) -> "Explanation":
        """The evidence for each predicted subject, or for the concepts named by id, name or synonym.

        A score is the log-odds of the probability. A row's ``kind`` is ``mention``, ``term`` (a word that
        goes with the subject), ``document`` (a similar one that has it), ``concept`` (one linked to it in
        the ontology), ``subject`` (one that often comes with it) or ``bias``.
        """
        from superconcept.indexing.explanation import explain_subjects

        (predicted,) = self._labels([text])
        shown = self.columns_of(predicted if categories is None else categories)
        return self._named(explain_subjects(self, text, predicted, shown))

    def columns_of(self, categories: str | Iterable[str]) -> list[int]:
        wanted = self.categories_for([categories] if isinstance(categories, str) else categories)
        if unknown := [repr(label) for label, ids in wanted.items() if not ids]:
            raise NotFound(
                f"{listing(unknown)} names no concept of {self.space.name}, or several. Give an id."
            )
        return list(dict.fromkeys(self._columns[id] for ids in wanted.values() for id in ids))

    def categories_for(self, labels: Iterable[str]) -> dict[str, list[str]]:
        """The ids that each label stands for, whether it is an id, a URI or a name; none if it is unknown."""
        return {label: [label] if label in self._columns else self._resolver.ids(label) for label in labels}

    def further_scores(
        self, truth: Sequence[Sequence[str]], predicted: Sequence[Sequence[str]], probabilities: Any
    ) -> dict[str, float]:
        true_matrix, predicted_matrix = (subject_matrix(ids, self.categories) for ids in (truth, predicted))
        return subject_scores(true_matrix, predicted_matrix, probabilities, self.space.links("all"))

    def state(self) -> dict[str, Any]:
        ontology = self.ontologies[self.space.name]
        return {
            "record": self.record.state(),
            "aim": self.aim and vars(self.aim),
            "ontology": ontology_state(self.space, ontology),
            "former_ids": list(ontology.former_ids.items()),
            "language": self.language,
            "scorer": scorer_state(self.scorer),
            "threshold": self.threshold,
            "document_ids": self.document_ids,
            "unknown_labels": list(self.unknown_labels.items()),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        space, ontology = ontology_from_state(state["ontology"])
        ontology.former_ids = dict(state["former_ids"])
        return cls(
            categories=space.ids,
            names=space.names,
            record=Record.from_state(state["record"]),
            ontologies={space.name: ontology},
            aim=state["aim"] and Aim(**state["aim"]),
            space=space,
            language=state["language"],
            scorer=scorer_from_state(state["scorer"], len(space.ids), len(state["document_ids"])),
            threshold=state["threshold"],
            document_ids=state["document_ids"],
            unknown_labels=dict(state["unknown_labels"]),
        )


def subject_matrix(subjects: Sequence[Sequence[str]], concept_ids: Sequence[str]) -> csr_array:
    """Documents x concepts, with 1 for each of a document's ids. One that is no concept's is passed over."""
    position = {id: at for at, id in enumerate(concept_ids)}
    columns = [sorted({position[id] for id in own if id in position}) for own in subjects]
    flat, starts = np.fromiter(chain.from_iterable(columns), np.int32), np.cumsum([0, *map(len, columns)])
    return csr_array((np.ones(len(flat), np.float32), flat, starts), shape=(len(subjects), len(concept_ids)))

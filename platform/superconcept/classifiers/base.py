"""What every model does, whether it is a classifier or a subject indexer."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from superconcept.classifiers.aims import Aim
from superconcept.classifiers.archive import write_archive
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.labels import spelling_key
from superconcept.core.ontology import Ontology
from superconcept.core.parallel import in_threads
from superconcept.core.provenance import Provenance
from superconcept.features.space import ConceptSpace

if TYPE_CHECKING:
    import pandas as pd

    from superconcept.classifiers.explanation import Explanation

BATCH = 2_000  # texts that are held at a time
Result = TypeVar("Result")
Probabilities: TypeAlias = NDArray[np.float64] | csr_array


class Ranked(NamedTuple):
    """A category, its name for people, and its probability."""

    category: str
    name: str
    probability: float


class Answer(NamedTuple):
    """What ``predict`` gives for a text, and some categories with their probabilities."""

    labels: Any
    ranked: list[Ranked]


@dataclass(frozen=True)
class Record:
    """What made a model. ``ontologies`` gives each one's digest by its name.

    ``validation`` is the cross-validated ``metric``, and None where no honest figure can be had.
    """

    corpus: str | None = None
    corpus_digest: str | None = None
    ontologies: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict, repr=False)
    metric: str | None = None
    validation: float | None = None
    created: str | None = None
    release: str | None = None
    provenance: Provenance = field(default_factory=Provenance)

    @classmethod
    def now(cls, **facts: Any) -> "Record":
        """A record with today's date and this release."""
        created = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(created=created, release=version("superconcept"), **facts)

    def state(self) -> dict[str, Any]:
        seen = {name: np.array(sorted(prints), np.int64) for name, prints in vars(self.provenance).items()}
        return {**vars(self), "provenance": seen}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Record":
        seen = {name: frozenset(prints.tolist()) for name, prints in state["provenance"].items()}
        facts: dict[str, Any] = {**state, "provenance": Provenance(**seen)}
        return cls(**facts)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(ABC):
    """A trained classifier or indexer that needs no server. Threads may share it.

    Get one from ``kb.train``, ``kb.train_indexer`` or ``load_model``. A text's title is whatever precedes
    its first newline.

    Attributes
    ----------
    categories : the order of the columns of ``predict_proba``.
    names : what people call each category.
    record : what made the model.
    aim : the precision or recall that it was trained for, if any.
    """

    kind: ClassVar[str]  # its key in ``saving.KINDS``

    categories: list[str]
    names: list[str]
    record: Record
    ontologies: dict[str, Ontology]
    aim: Aim | None = None

    if TYPE_CHECKING:  # a field of some kinds of model, and a property of others

        @property
        def language(self) -> str: ...

    @property
    @abstractmethod
    def spaces(self) -> Mapping[str, ConceptSpace]:
        """The ontologies that the model finds concepts of, by name."""

    @abstractmethod
    def _labels(self, batch: list[str]) -> list[Any]:
        """``predict`` for one batch."""

    @abstractmethod
    def _probabilities(self, batch: list[str]) -> Probabilities:
        """``predict_proba`` for one batch, which may be empty."""

    @abstractmethod
    def explain(self, text: str, categories: str | Iterable[str] | None = None) -> "Explanation":
        """The evidence for each predicted category, or for the ones named."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """All that is saved: arrays, bytes, and values that JSON can hold."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: dict[str, Any]) -> Self: ...

    def _labels_and_probabilities(self, batch: list[str]) -> tuple[list[Any], Probabilities]:
        """A kind of model may do both with one reading of the texts."""
        return self._labels(batch), self._probabilities(batch)

    def further_scores(
        self, truth: Sequence[Sequence[str]], predicted: Sequence[Sequence[str]], probabilities: Probabilities
    ) -> dict[str, float]:
        """Measures that an evaluation adds for this kind of model."""
        return {}

    def categories_for(self, labels: Iterable[str]) -> dict[str, list[str]]:
        """The categories that each of a corpus's labels stands for. An empty list leaves a label unscored.

        A label may be another spelling of a category, or of its name. An unknown one stands for itself.
        """
        by_key = dict(zip(map(spelling_key, self.names), self.categories, strict=True))
        by_key |= {spelling_key(category): category for category in self.categories}
        spelled = {label: by_key.get(spelling_key(label), label) for label in labels}
        return {label: [label if label in self._columns else category] for label, category in spelled.items()}

    def with_ontology(self, space: ConceptSpace, ontology: Ontology) -> Self:
        """The model with another release of one of its ontologies. Concepts are matched by id."""
        raise InvalidInput(f"A model of the kind {self.kind} cannot take another release. Train it again.")

    def decision_function(self, texts: Iterable[str]) -> Any:
        """Texts x ``categories`` of the scores that decisions go by."""
        return self.predict_proba(texts)

    def strongest(self, top: int = 10) -> "pd.DataFrame":
        """Each category's strongest concepts."""
        raise InvalidInput(f"A model of the kind {self.kind} has no such list. Give it a text to explain.")

    @cached_property
    def has_probabilities(self) -> bool:
        """False for a model that was saved in format 1."""
        try:
            self._probabilities([])
        except InvalidInput:
            return False
        return True

    @property
    def validation(self) -> float | None:
        """The cross-validated score that the model was chosen with."""
        return self.record.validation

    @property
    def configuration(self) -> dict[str, Any]:
        """The settings that were given or chosen."""
        return self.record.settings

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def _repr_html_(self) -> str:
        from superconcept.reports.models import model_facts
        from superconcept.reports.rendering import fragment

        return fragment([model_facts(self)])

    def __str__(self) -> str:
        return f"{len(self.categories):,} categories"

    def predict(self, texts: Iterable[str]) -> list[Any]:
        """A label for each text if each training document had one, and otherwise a list of labels.

        A model that aims at a precision gives None where it abstains.

        Examples
        --------
        >>> model.predict(["A gadwall on the mill pond."])
        ['birds']
        """
        return list(self.stream(texts))

    def stream(self, texts: Iterable[str]) -> Iterator[Any]:
        """Like ``predict``, but holds only a few thousand texts at a time."""
        return chain.from_iterable(in_batches(self._labels, texts))

    def predict_proba(self, texts: Iterable[str]) -> Probabilities:
        """Texts x ``categories`` of calibrated probabilities. An indexer's matrix is sparse."""
        parts = list(in_batches(self._probabilities, texts))
        if len(parts) == 1:
            return parts[0]
        return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else vstack(parts, format="csr")

    def rank(self, texts: Iterable[str], limit: int = 10) -> list[list[Ranked]]:
        """For each text, its ``limit`` most probable categories, the most probable first.

        Examples
        --------
        >>> [best.category for best in model.rank(["A gadwall on the mill pond."], limit=1)[0]]
        ['birds']
        """
        return list(self.stream_ranks(texts, limit))

    def stream_ranks(self, texts: Iterable[str], limit: int = 10) -> Iterator[list[Ranked]]:
        """Like ``rank``, but holds only a few thousand texts at a time."""
        _check_limit(limit)
        batches = in_batches(self._probabilities, texts)
        return (self._ranked(*row, limit) for probabilities in batches for row in _rows(probabilities))

    def stream_batches(self, texts: Iterable[str]) -> Iterator[tuple[list[Any], Probabilities]]:
        """Both ``predict`` and ``predict_proba``, for a few thousand texts at a time."""
        return in_batches(self._labels_and_probabilities, texts)

    def stream_answers(self, texts: Iterable[str], limit: int | None = None) -> Iterator[Answer]:
        """Each text's prediction, with the probabilities of its labels or of the ``limit`` most probable."""
        if limit is not None:
            _check_limit(limit)
        for predictions, probabilities in self.stream_batches(texts):
            for prediction, (columns, values) in zip(predictions, _rows(probabilities), strict=True):
                if limit is None:
                    is_given = np.isin(columns, [self._columns[label] for label in labels_in(prediction)])
                    columns, values = columns[is_given], values[is_given]
                yield Answer(prediction, self._ranked(columns, values, limit or len(columns)))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {category: column for column, category in enumerate(self.categories)}

    def _ranked(self, columns: NDArray, values: NDArray, limit: int) -> list[Ranked]:
        best = np.argsort(-values, kind="stable")[:limit]
        pairs = zip(columns[best].tolist(), values[best].tolist(), strict=True)
        return [Ranked(self.categories[column], self.names[column], value) for column, value in pairs]

    def _named(self, explanation: "Explanation") -> "Explanation":
        """The explanation, with the names of those of its categories that go by an id."""
        columns = self.columns_of([*explanation.predicted, *explanation.scores])
        pairs = ((self.categories[column], self.names[column]) for column in columns)
        return replace(explanation, names={category: name for category, name in pairs if category != name})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one versioned file, without pickle. ``load_model`` opens it."""
        write_archive(path, self.kind, self.state())

    def columns_of(self, categories: str | Iterable[str]) -> list[int]:
        """The places of some categories in ``categories``."""
        wanted = [categories] if isinstance(categories, str) else list(dict.fromkeys(categories))
        if unknown := [name for name in wanted if name not in self._columns]:
            raise NotFound(
                f"The model has no category {listing(unknown)}. It has {listing(self.categories)}."
            )
        return [self._columns[name] for name in wanted]


def labels_in(prediction: str | list[str] | None) -> list[str]:
    """The labels in what ``predict`` gives for one text."""
    return [prediction] if isinstance(prediction, str) else prediction or []


def _check_limit(limit: object) -> None:
    if not (isinstance(limit, int | np.integer) and limit > 0):
        raise InvalidInput(f"limit cannot be {limit!r}. Use a whole number from 1.")


def in_batches(work: Callable[[list[str]], Result], texts: Iterable[str]) -> Iterator[Result]:
    """``work`` on each batch of texts, in order and at least once. Only several batches start threads."""
    if isinstance(texts, str) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise InvalidInput(f"Give a list of texts, not a {type(texts).__name__}.")
    rest = iter(texts)
    first = list(islice(rest, BATCH))
    if len(first) < BATCH:
        return iter([work(first)])
    return in_threads(work, chain([first], iter(lambda: list(islice(rest, BATCH)), [])))


def _rows(probabilities: Probabilities) -> Iterator[tuple[NDArray, NDArray]]:
    """Each row's columns and values."""
    if isinstance(probabilities, np.ndarray):
        columns = np.arange(probabilities.shape[1])
        return ((columns, row) for row in probabilities)
    cells = map(slice, probabilities.indptr[:-1], probabilities.indptr[1:])
    return ((probabilities.indices[own], probabilities.data[own]) for own in cells)

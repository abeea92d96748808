"""What every block does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from superconcept.core.cache import Recent
from superconcept.core.depth import Depth
from superconcept.core.errors import Unavailable
from superconcept.features.collection import Collection
from superconcept.features.kernels import Matrix
from superconcept.features.space import ConceptSpace

Labels = NDArray[np.bool_]
Value = TypeVar("Value")
Kind = TypeVar("Kind", bound=type["Block"])
WEIGHTS = (1.0, 0.2, 0.4, 0.7, 1.4)  # that the search tries for a block, beside 1 for the words


@dataclass(frozen=True)
class Weighting:
    """How counts become values. All blocks of a matrix share it."""

    scheme: str = "tfidf"
    title_weight: float = 1.0
    relevance: float = 0.0
    selection: str | None = None
    k: int = 1000


@dataclass(frozen=True)
class Context:
    """What a block may draw on besides the documents."""

    weighting: Weighting
    spaces: Mapping[str, ConceptSpace]
    language: str


@dataclass(frozen=True)
class Freedom:
    """What the search may change: with ``tune``, each option that the user has not ``fixed``."""

    tune: bool = True
    fixed: frozenset[str] = frozenset()
    depths: Sequence[Depth] | None = None

    def allows(self, option: str) -> bool:
        return self.tune and option not in self.fixed


class State(dict[str, Any]):
    """What a block has learned: arrays, and values that JSON can hold. It is saved as it is."""

    def derived(self, name: str, make: Callable[[], Value]) -> Value:
        """Something that follows from the state. It is made once, and not saved."""
        if name not in vars(self):
            setattr(self, name, make())
        return getattr(self, name)


class StoredCorpus(Protocol):
    """What the database offers a block that reads a whole corpus."""

    def ids(self) -> list[str]: ...

    def texts(self) -> list[str]: ...

    def vectors(self, embedder: Any) -> NDArray[np.float16]:
        """Documents x dimensions. A text is embedded only once."""
        ...


class Column(NamedTuple):
    """What a column stands for. Only a concept has an ontology and an id."""

    name: str
    ontology: str | None = None
    id: str | None = None


class Evidence(NamedTuple):
    """A row of an explanation. ``path`` leads from a superconcept down, and ``spans`` into the text."""

    kind: str
    ontology: str | None
    id: str | None
    name: str
    path: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Block(ABC):
    """Settings that turn documents into columns, sparse or dense. What it learns is kept apart, as a State.

    A subclass is a frozen dataclass with a ``kind``, registered with ``register_block``. It needs only
    ``transform``; one that works on more than terms and mentions also has a ``source`` and ``read``.
    Rows should have a length of about 1, so that ``weight`` sets the block's share.

    Examples
    --------
    >>> @register_block
    ... @dataclass(frozen=True)
    ... class Length(Block):
    ...     kind = source = "length"
    ...     def read(self, texts, language):
    ...         return np.array([[len(text) / 1000] for text in texts])
    ...     def transform(self, state, documents, context):
    ...         return documents.inputs[self.source]
    """

    kind: ClassVar[str]
    linked_settings: ClassVar[tuple[str, ...]] = ()  # that all blocks of one ontology change together

    weight: float = field(default=1.0, kw_only=True)

    @property
    def drawn_from(self) -> str | None:
        """The ontology that the block needs. Those that need none make up the baseline."""
        return None

    @property
    def title(self) -> str:
        """What sentences call the block."""
        return self.kind

    @property
    def source(self) -> Hashable | None:
        """The key in ``Collection.inputs`` of what ``read`` gives, or None if the block reads nothing."""
        return None

    def read(self, texts: Sequence[str], language: str) -> Any:
        """The block's own input, from which rows can be taken by an array. Each text is read by itself."""
        raise NotImplementedError

    def read_stored(self, corpus: StoredCorpus, language: str) -> Any:
        """``read`` for a stored corpus, which may have the input ready."""
        return self.read(corpus.texts(), language)

    def fit(self, documents: Collection, Y: Labels | None, context: Context) -> State:
        """Learn from training documents. ``Y`` is documents x categories."""
        return State()

    @abstractmethod
    def transform(self, state: State, documents: Collection, context: Context) -> Matrix:
        """Documents x the block's columns."""

    def for_fold(
        self, documents: Collection, Y: Labels, fit_rows: NDArray, context: Context, cache: "FoldCache"
    ) -> Matrix:
        """All the documents, transformed by what ``fit_rows`` teach. A block may share work between folds."""
        return self.transform(self.fit(documents[fit_rows], Y[fit_rows], context), documents, context)

    def columns(self, state: State, width: int, context: Context) -> list[Column]:
        return [Column(f"{self.kind} {number}") for number in range(width)]

    def settings(self, freedom: Freedom, context: Context) -> dict[str, Sequence[Any]]:
        """The values that the search may try, by field."""
        return {"weight": WEIGHTS} if freedom.tune else {}

    def divisions(
        self, freedom: Freedom, documents: Collection, Y: Labels, context: Context
    ) -> list[dict[str, Any]]:
        """Ways to divide the block that the search may try. ``divided`` takes one of them."""
        return []

    def divided(self, division: dict[str, Any]) -> tuple["Block", ...]:
        """The blocks that take this one's place."""
        return (self,)

    def explain(
        self, state: State, text: str, columns: NDArray, amounts: NDArray, context: Context
    ) -> Iterable[tuple[Evidence, NDArray]]:
        """Divide ``amounts``, which is ``columns`` x categories, among pieces of evidence."""
        yield Evidence(self.kind, None, None, self.title), amounts.sum(axis=0)

    def moved_to(self, state: State, old: Context, new: Context) -> State:
        """The state for another release of the ontologies."""
        return state

    def as_json(self) -> dict[str, Any]:
        own = {name: list(v) if isinstance(v, tuple) else v for name, v in asdict(self).items()}
        return {"kind": self.kind, "title": self.title, "ontology": None, **own}


@dataclass(frozen=True)
class FoldCache:
    """Room for what blocks share between the settings and the folds of one search."""

    fold: int = 0
    matrices: Recent = field(default_factory=lambda: Recent(16))  # a round of depths, and the other blocks
    vectors: Recent = field(default_factory=lambda: Recent(400))  # ten folds of each of those, and more


BLOCKS: dict[str, type[Block]] = {}


def register_block(kind: Kind) -> Kind:
    """Make a class of blocks known, so that a saved model which holds one can be opened."""
    BLOCKS[kind.kind] = kind
    return kind


def block_from_json(values: dict[str, Any]) -> Block:
    if values["kind"] not in BLOCKS:
        raise Unavailable(
            f"The model has a block of the kind {values['kind']!r}. Import the code for it first."
        )
    kind = BLOCKS[values["kind"]]
    own = {one.name: values[one.name] for one in fields(kind) if one.name in values}
    settings: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in own.items()}
    return kind(**settings)

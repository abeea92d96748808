"""What a feature matrix is made of, and which classifier takes it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from math import inf
from numbers import Integral, Real
from typing import Any

from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import SuperconceptError, listing
from superconcept.features.space import ConceptSpace

FEATURES = ("both", "terms", "concepts")
WEIGHTINGS = ("tfidf", "count", "binary")
SELECTIONS = ("mi", "chi2")


@dataclass(frozen=True)
class Block:
    """The terms (``ontology`` is None), or one ontology's concepts."""

    ontology: str | None = None
    depth: Depth = 0
    weight: float = 1.0
    decay: float = 1.0
    branches: tuple[str, ...] = ()
    prune: bool = False


@dataclass(frozen=True)
class Configuration:
    blocks: tuple[Block, ...]
    weighting: str = "tfidf"
    title_weight: float = 1.0
    relevance: float = 0.0
    selection: str | None = None
    k: int = 1000
    classifier: str = "svm"
    C: float = 1.0
    balance: float = 0.0

    @property
    def concept_blocks(self) -> list[Block]:
        return [block for block in self.blocks if block.ontology is not None]

    def as_json(self) -> dict[str, Any]:
        blocks = [{**asdict(block), "branches": list(block.branches)} for block in self.blocks]
        return {**asdict(self), "blocks": blocks}

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Configuration":
        blocks = tuple(Block(**{**block, "branches": tuple(block["branches"])}) for block in values["blocks"])
        return cls(**{**values, "blocks": blocks})


def configure(
    spaces: Sequence[ConceptSpace],
    *,
    features: str = "both",
    depth: Depth = 0,
    concept_weight: float = 1.0,
    decay: float = 1.0,
    branches: str | Iterable[str] = (),
    prune: bool = False,
    weighting: str = "tfidf",
    title_weight: float = 1.0,
    relevance: float = 0.0,
    selection: str | None = None,
    k: int = 1000,
    C: float = 1.0,
    balance: float = 0.0,
    **unknown: Any,
) -> Configuration:
    """Check users' options, which ``ConceptVectorizer`` describes, and turn them into a configuration."""
    if unknown:
        known = listing(configure.__kwdefaults__ or (), 20)
        raise SuperconceptError(
            f"There is no option {listing(unknown)}. The options for features are {known}."
        )
    features = choice("features", features, FEATURES)
    if features == "concepts" and not spaces:
        raise SuperconceptError("Concepts alone need an ontology. Name one.")
    if not isinstance(k, Integral) or k < 1:
        raise SuperconceptError(f"k is {k!r}. Use a whole number of features, 1 or more.")
    blocks = [] if features == "concepts" else [Block()]
    chosen = _branches(spaces, [branches] if isinstance(branches, str) else list(branches))
    weight, decay = number("concept_weight", concept_weight), number("decay", decay, most=1)
    for space, own in zip(spaces, chosen, strict=True) if features != "terms" else ():
        steps = resolve_depth(depth, space.max_depth)
        blocks.append(
            Block(space.name, "all" if steps == space.max_depth else steps, weight, decay, own, bool(prune))
        )
    return Configuration(
        tuple(blocks),
        choice("weighting", weighting, WEIGHTINGS),
        number("title_weight", title_weight),
        number("relevance", relevance, zero=True, most=1),
        None if selection is None else choice("selection", selection, SELECTIONS),
        int(k),
        C=number("C", C),
        balance=number("balance", balance, zero=True, most=1),
    )


def choice(option: str, value: object, choices: Sequence[str]) -> str:
    for known in choices:
        if "".join(filter(str.isalnum, str(value).lower())) == known.replace("-", ""):
            return known
    raise SuperconceptError(f"{option} cannot be {value!r}. Choose from {listing(choices)}.")


def number(option: str, value: Any, *, zero: bool = False, most: float = inf) -> float:
    if isinstance(value, Real) and (0 < float(value) < inf or (zero and value == 0)) and float(value) <= most:
        return float(value)
    bounds = ("from 0" if zero else "above 0") + (f" up to {most:g}" if most < inf else "")
    raise SuperconceptError(f"{option} cannot be {value!r}. Use a number {bounds}.")


def _branches(spaces: Sequence[ConceptSpace], branches: list[str]) -> list[tuple[str, ...]]:
    """For each ontology, those of the branches that it has."""
    own = [tuple(branch for branch in branches if space.members(branch).any()) for space in spaces]
    if missing := [branch for branch in branches if not any(branch in some for some in own)]:
        raise SuperconceptError(
            f"There is no branch {listing(missing)} in {listing(space.name for space in spaces)}. "
            "Name a concept, or a prefix of tree numbers."
        )
    return own

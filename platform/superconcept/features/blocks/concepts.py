"""One ontology's concepts, generalised to a depth."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.corpus import title_length
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import InvalidInput
from superconcept.features import kernels
from superconcept.features.blocks.base import (
    WEIGHTS,
    Column,
    Context,
    Evidence,
    Freedom,
    Labels,
    State,
    register_block,
)
from superconcept.features.blocks.counted import CountedBlock
from superconcept.features.collection import Collection
from superconcept.features.kernels import Cells
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import Counts, document_frequency, moved
from superconcept.text.tokens import tokenize

DEPTHS = (0, 1, 2, 3, 5, 10, 15)  # those of Bloehdorn, Cimiano and Hotho, and the small ones between
DECAYS = (1.0, 0.7)
BRANCHES_TRIED = 3
HALF = 0.7  # two blocks of this weight have about the length of one block of weight 1


@register_block
@dataclass(frozen=True)
class Concepts(CountedBlock):
    """Each mention is credited, once, to every superconcept within ``depth`` steps."""

    kind = "concepts"
    linked_settings = ("depth", "decay")

    ontology: str
    depth: Depth = 0
    decay: float = 1.0
    branches: tuple[str, ...] = ()
    prune: bool = False
    mentions: str = "all"  # or only the "affirmed" ones, or only the "negated" ones

    @property
    def drawn_from(self) -> str:
        return self.ontology

    @property
    def title(self) -> str:
        return f"{self.ontology} at depth {self.depth}"

    def candidates(self, documents: Collection, context: Context) -> csr_array:
        links = context.spaces[self.ontology].links(self.depth, self.decay)
        return self._credited(documents, Cells.of(links), links.shape[1], context)

    def allowed(self, documents: Collection, context: Context) -> NDArray[np.bool_]:
        space = context.spaces[self.ontology]
        allowed = np.ones(space.hierarchy.size, bool)
        if self.branches:
            allowed &= np.any([space.members(branch) for branch in self.branches], axis=0)
        if self.prune:
            allowed &= ~_redundant(self._counts(documents).whole, space, self.depth)
        return allowed

    def keep(self, columns: NDArray, documents: Collection) -> State:
        return State(positions=columns)

    def frequencies(self, state: State, documents: Collection, context: Context) -> csr_array:
        positions = state["positions"]

        def links_to_columns() -> Cells:
            links = context.spaces[self.ontology].links(self.depth, self.decay)
            places = np.full(links.shape[1], -1, np.int32)
            places[positions[positions >= 0]] = np.flatnonzero(positions >= 0)
            return Cells.of(moved(links, places, len(positions)))

        return self._credited(documents, state.derived("links", links_to_columns), len(positions), context)

    def _credited(self, documents: Collection, links: Cells, width: int, context: Context) -> csr_array:
        counts, weighting = self._counts(documents), context.weighting
        return kernels.frequencies(
            counts.whole, counts.title, weighting.title_weight, links, width, weighting.scheme
        )

    def _counts(self, documents: Collection) -> Counts:
        """A concept's mentions in the title are taken to be affirmed, as far as it has affirmed ones."""
        counts = documents.concepts[self.ontology]
        if self.mentions == "all":
            return counts
        negated = documents.negated[self.ontology]
        if self.mentions == "negated":
            return Counts(negated, csr_array(negated.shape, dtype=np.int32))
        affirmed = counts.whole - negated
        return Counts(affirmed, counts.title.minimum(affirmed))

    def columns(self, state: State, width: int, context: Context) -> list[Column]:
        space = context.spaces[self.ontology]
        mark = "not " if self.mentions == "negated" else ""
        return [
            Column(mark + space.names[at], self.ontology, mark + space.ids[at])
            if at >= 0
            else Column("(removed)")
            for at in state["positions"].tolist()
        ]

    def settings(self, freedom: Freedom, context: Context) -> dict[str, Sequence[Any]]:
        settings: dict[str, Sequence[Any]] = {"depth": depths_to_try(context.spaces[self.ontology], freedom)}
        if freedom.allows("concept_weight"):
            settings["weight"] = WEIGHTS
        if freedom.allows("decay") and self.depth != 0:
            settings["decay"] = DECAYS
        return settings

    def divisions(
        self, freedom: Freedom, documents: Collection, Y: Labels, context: Context
    ) -> list[dict[str, Any]]:
        divisions: list[dict[str, Any]] = []
        if freedom.allows("branches"):
            mentions, space = documents.concepts[self.ontology].whole, context.spaces[self.ontology]
            divisions += [{"branches": (branch,)} for branch in promising_branches(mentions, Y, space)]
        if freedom.allows("negation") and documents.negated[self.ontology].nnz:
            divisions.append({"mentions": "negated"})
        return divisions

    def divided(self, division: dict[str, Any]) -> tuple["Concepts", ...]:
        """A branch gets a block of its own beside the whole; negated mentions leave the others."""
        if "branches" in division:
            half = replace(self, weight=round(self.weight * HALF, 2))
            return half, replace(half, **division)
        return replace(self, mentions="affirmed"), replace(
            self, weight=round(self.weight * HALF, 2), **division
        )

    def explain(
        self, state: State, text: str, columns: NDArray, amounts: NDArray, context: Context
    ) -> Iterator[tuple[Evidence, NDArray]]:
        space = context.spaces[self.ontology]
        spans = mention_spans(text, space, self.mentions)
        shares = self._shares(spans, title_length(text), context)
        for above, amount in zip(state["positions"][columns].tolist(), amounts, strict=True):
            total = sum(shares[above].values())
            for found, share in shares[above].items():
                yield concept_evidence(text, space, found, above, spans[found]), amount * share / total

    def _shares(
        self, spans: dict[int, list], title_end: int, context: Context
    ) -> dict[int, dict[int, float]]:
        """For each superconcept, how much of its count each concept in the text supplies."""
        space = context.spaces[self.ontology]
        depth = resolve_depth(self.depth, space.max_depth)
        shares: dict[int, dict[int, float]] = defaultdict(dict)
        for found, places in spans.items():
            count = sum(context.weighting.title_weight if start < title_end else 1 for start, _ in places)
            for above, distance in space.distances(found).items():
                if distance <= depth:
                    shares[above][found] = count * self.decay**distance
        return shares

    def moved_to(self, state: State, old: Context, new: Context) -> State:
        """Concepts are matched by id. The column of one that is gone stays empty."""
        old_ids, position_of = old.spaces[self.ontology].ids, new.spaces[self.ontology].positions
        positions = [
            position_of.get(old_ids[at], -1) if at >= 0 else -1 for at in state["positions"].tolist()
        ]
        return State(state, positions=np.array(positions, int))


def mention_spans(text: str, space: ConceptSpace, mentions: str = "all") -> dict[int, list[tuple[int, int]]]:
    """By concept, where the text mentions it: ``all`` places, or the ``affirmed`` or the ``negated`` ones."""
    found = space.annotator.match(tokenize([text]))
    spans = defaultdict(list)
    for concept, start, end, negated in zip(
        found.concept, found.start, found.end, found.negated, strict=True
    ):
        if mentions in ("all", "negated" if negated else "affirmed"):
            spans[int(concept)].append((int(start), int(end)))
    return spans


def concept_evidence(
    text: str, space: ConceptSpace, found: int, above: int, spans: list[tuple[int, int]]
) -> Evidence:
    """The superconcept ``above``, as reached from the concept that was ``found`` at ``spans``."""
    path = tuple(space.names[concept] for concept in reversed(space.path(found, above)))
    words = tuple(dict.fromkeys(text[start:end] for start, end in spans))
    return Evidence("concept", space.name, space.ids[above], space.names[above], path, words, tuple(spans))


def usual_depth(depth: Depth, space: ConceptSpace) -> Depth:
    """A checked depth: a number, or "all" for as far as the links reach."""
    steps = resolve_depth(depth, space.max_depth)
    return "all" if steps == space.max_depth else steps


def depths_to_try(space: ConceptSpace, freedom: Freedom) -> list[Depth]:
    """The user's depths, or else those that make a difference in this ontology, from shallow to deep."""
    if freedom.depths is None:
        return [*(depth for depth in DEPTHS if depth < space.height), "all"] if space.height else [0]
    if not freedom.depths:
        raise InvalidInput("The list of depths is empty. Give whole numbers from 0, or 'all'.")
    depths = {usual_depth(depth, space) for depth in freedom.depths}
    return sorted(depths, key=lambda depth: np.inf if depth == "all" else depth)


def _redundant(mentions: csr_array, space: ConceptSpace, depth: Depth) -> NDArray[np.bool_]:
    """The superconcepts that have, in every document, just the count of a concept below them."""
    hierarchy = space.hierarchy
    salt = np.random.default_rng(0).integers(1, 2**40, mentions.shape[0])
    signature = (salt @ mentions) @ space.links(depth)
    reached = (document_frequency(mentions) > 0)[hierarchy.below]
    nearest = np.full(hierarchy.size, space.max_depth + 1)  # to a mention; it keeps one member of a cycle
    np.minimum.at(nearest, hierarchy.above[reached], hierarchy.distance[reached])
    below, above = hierarchy.below, hierarchy.above
    redundant = np.zeros(hierarchy.size, bool)
    redundant[above[(signature[below] == signature[above]) & (nearest[below] < nearest[above])]] = True
    return redundant


def promising_branches(mentions: csr_array, Y: Labels, space: ConceptSpace) -> list[str]:
    """The top-level branches whose concepts say most about the labels, short of holding nearly all of it."""
    hierarchy = space.hierarchy
    label_association = kernels.association(mentions, Y) ** 2 * (document_frequency(mentions) > 1)
    total = float(label_association.sum())
    masses: dict[str, float] = defaultdict(float)
    if any(space.tree_numbers):  # MeSH's top level, such as C, is a prefix and no concept
        for concept in np.flatnonzero(label_association):
            for top in {re.split(r"(?<=\D)(?=\d)|\.", number)[0] for number in space.tree_numbers[concept]}:
                masses[top] += label_association[concept]
    else:
        mass = np.bincount(hierarchy.above, label_association[hierarchy.below], hierarchy.size)
        tops = mass < 0.9 * total
        tops[hierarchy.below[(hierarchy.distance == 1) & tops[hierarchy.above]]] = False
        masses = {space.ids[concept]: mass[concept] for concept in np.flatnonzero(tops)}
    fitting = [branch for branch, mass in masses.items() if 0.1 * total < mass < 0.9 * total]
    return sorted(fitting, key=lambda branch: (-masses[branch], branch))[:BRANCHES_TRIED]

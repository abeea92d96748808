"""Choosing a configuration: one setting at a time, keeping a change only if cross-validation prefers it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from superconcept.classifiers.backends import classifier_name
from superconcept.core.depth import Depth
from superconcept.core.errors import SuperconceptError
from superconcept.evaluation.validation import Training, Validator
from superconcept.features.configuration import Block, Configuration, configure
from superconcept.features.featurizer import Spaces, association
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import document_frequency

DEPTHS = (0, 1, 2, 3, 5, 10, 15)
SHARED = {  # words and concepts get the same; each setting starts at its first value
    "title_weight": (2.0, 1.0, 4.0, 8.0),
    "relevance": (0.5, 0.0),
    "balance": (0.5, 0.0, 1.0),
    "C": (1.0, 0.25, 0.5, 2.0, 5.0),
}
WEIGHTS = (1.0, 0.2, 0.4, 0.7, 1.4)
DECAYS = (1.0, 0.7)
BRANCHES_TRIED = 3
ROUNDS = 2
Axis = Callable[[Configuration], Iterable[Configuration]]


@dataclass(frozen=True)
class Plan:
    """What the user has fixed. ``options`` are those of ``configure``; whatever they omit is tuned."""

    options: dict[str, Any] = field(default_factory=dict)
    depths: Sequence[Depth] | None = None
    classifier: Any = "svm"
    tune: bool = True

    @property
    def estimator(self) -> Any:
        return None if isinstance(self.classifier, str) else self.classifier

    def is_free(self, option: str) -> bool:
        return (
            self.tune
            and option not in self.options
            and (self.estimator is None or option not in ("C", "balance"))
        )

    def start(self, spaces: Spaces) -> Configuration:
        """The first configuration to try. It raises if an option is wrong."""
        for space in spaces.values():
            self.depths_of(space)
        name = classifier_name(self.classifier)
        firsts = {option: values(option, name)[0] for option in SHARED if self.is_free(option)}
        return replace(configure(list(spaces.values()), **{**firsts, **self.options}), classifier=name)

    def depths_of(self, space: ConceptSpace) -> list[Depth]:
        if self.depths is None:
            return [*(d for d in DEPTHS if d < space.height), "all"] if space.height else [0]
        if not self.depths:
            raise SuperconceptError("The list of depths is empty. Give whole numbers from 0, or 'all'.")
        depths = {configure([space], depth=depth).blocks[-1].depth for depth in self.depths}
        return sorted(depths, key=lambda depth: np.inf if depth == "all" else depth)


def values(option: str, classifier: str) -> tuple[float, ...]:
    stretch = 20 if (option, classifier) == ("C", "logistic") else 1  # its loss is that much flatter
    return tuple(stretch * value for value in SHARED[option])


def choose(plan: Plan, training: Training, validate: Validator) -> tuple[Configuration, Configuration]:
    """The best configuration of words alone, and the best with concepts (the same, without an ontology)."""
    start = plan.start(training.spaces)
    shared: list[Axis] = [partial(_settings, option) for option in SHARED if plan.is_free(option)]
    words = _climb(replace(start, blocks=(Block(),)), shared, validate)
    if not start.concept_blocks:
        return words, words
    first = replace(words, blocks=start.blocks)
    depths: list[Axis] = []
    axes: list[Axis] = []
    for name, space in training.spaces.items():
        first = with_blocks(first, name, depth=plan.depths_of(space)[0])
        depths.append(partial(_depths, name, plan.depths_of(space)))
        if plan.is_free("concept_weight") and len(start.blocks) > 1:
            axes.append(partial(_weights, name))
        if plan.is_free("branches"):
            axes.append(partial(_branches, name, promising_branches(training, space)))
        if plan.is_free("decay"):
            axes.append(partial(_decays, name))
    # Depth goes last as well, so that the chosen depth is the best of those shown beside it.
    return words, _climb(_climb(first, depths + axes + shared, validate), depths, validate)


def _climb(best: Configuration, axes: list[Axis], validate: Validator) -> Configuration:
    for _ in range(ROUNDS):
        for axis in axes:
            candidates = [best, *axis(best)]  # a tie keeps the earlier one
            best = candidates[int(np.argmax([result.merit for result in validate(candidates)]))]
    return best


def with_blocks(configuration: Configuration, name: str, **changes: Any) -> Configuration:
    blocks = (replace(b, **changes) if b.ontology == name else b for b in configuration.blocks)
    return replace(configuration, blocks=tuple(blocks))


def _settings(option: str, best: Configuration) -> Iterable[Configuration]:
    return (replace(best, **{option: value}) for value in values(option, best.classifier))  # type: ignore[arg-type]


def _depths(name: str, depths: list[Depth], best: Configuration) -> Iterable[Configuration]:
    return (with_blocks(best, name, depth=depth) for depth in depths)


def _decays(name: str, best: Configuration) -> Iterable[Configuration]:
    generalised = any(block.ontology == name and block.depth != 0 for block in best.blocks)
    return (with_blocks(best, name, decay=decay) for decay in DECAYS if generalised)


def _weights(name: str, best: Configuration) -> Iterable[Configuration]:
    for index, block in enumerate(best.blocks):
        for weight in WEIGHTS if block.ontology == name else ():
            yield replace(
                best, blocks=(*best.blocks[:index], replace(block, weight=weight), *best.blocks[index + 1 :])
            )


def _branches(name: str, branches: list[str], best: Configuration) -> Iterable[Configuration]:
    """Give a branch a block of its own, with half of the ontology's weight."""
    whole = next(block for block in best.blocks if block.ontology == name)
    half = replace(whole, weight=round(whole.weight * 0.7, 2))
    taken = {block.branches for block in best.blocks if block.ontology == name}
    others = tuple(half if block is whole else block for block in best.blocks)
    return (
        replace(best, blocks=(*others, replace(half, branches=(b,)))) for b in branches if (b,) not in taken
    )


def promising_branches(training: Training, space: ConceptSpace) -> list[str]:
    """The top-level branches whose concepts say most about the labels, short of holding nearly all of it."""
    mentions, hierarchy = training.counts.concepts[space.name].whole, space.hierarchy
    telling = association(mentions, training.Y) ** 2 * (document_frequency(mentions) > 1)
    total, masses = float(telling.sum()), dict[str, float]()
    if any(space.tree_numbers):  # MeSH's top level, such as C, is a prefix and no concept
        for concept in np.flatnonzero(telling):
            for top in {re.split(r"(?<=\D)(?=\d)|\.", number)[0] for number in space.tree_numbers[concept]}:
                masses[top] = masses.get(top, 0) + telling[concept]
    else:
        mass = np.bincount(hierarchy.above, telling[hierarchy.below], hierarchy.size)
        tops = mass < 0.9 * total
        tops[hierarchy.below[(hierarchy.distance == 1) & tops[hierarchy.above]]] = False
        masses = {space.ids[concept]: mass[concept] for concept in np.flatnonzero(tops)}
    fitting = [branch for branch, mass in masses.items() if 0.1 * total < mass < 0.9 * total]
    return sorted(fitting, key=lambda branch: (-masses[branch], branch))[:BRANCHES_TRIED]

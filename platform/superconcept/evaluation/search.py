"""Choosing a configuration: one setting at a time, keeping a change only if cross-validation prefers it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from superconcept.classifiers.configuration import Configuration
from superconcept.core import progress
from superconcept.evaluation.plan import WEIGHTINGS, Plan
from superconcept.evaluation.validation import Training, Validator, validator
from superconcept.features.blocks.base import Block

ROUNDS = 2
Axis = Callable[[Configuration], Iterable[Configuration]]


class Tuned(NamedTuple):
    """The best configuration without an ontology, the best with them, and a way to validate any other.

    The two are the same where no ontology matches a training document.
    """

    baseline: Configuration
    chosen: Configuration
    validate: Validator


@contextmanager
def tuned(plan: Plan, training: Training, most_folds: int, description: str) -> Iterator[Tuned]:
    """Search, on a sample of the categories where there are many."""
    most_folds, seed = min(most_folds, plan.backend.folds), plan.options.seed
    fewer = training.with_few_categories()
    with progress.step(description) as advance, validator(training, most_folds, seed, advance) as validate:
        if fewer is training:
            yield Tuned(*_Search(plan, training, validate).choose(), validate)
            return
        with validator(fewer, most_folds, seed, advance) as validate_fewer:
            choices = _Search(plan, fewer, validate_fewer).choose()
        yield Tuned(*choices, validate)


class _Search:
    def __init__(self, plan: Plan, training: Training, validate: Validator) -> None:
        self._plan, self._training, self._validate = plan, training, validate
        self._freedom = plan.freedom

    def choose(self) -> tuple[Configuration, Configuration]:
        plan, context, allows = self._plan, self._training.context, self._freedom.allows
        shared: list[Axis] = [partial(_weightings, name) for name in WEIGHTINGS if allows(name)]
        shared += [partial(_settings, name) for name in plan.backend.settings if allows(name)]
        shared += [partial(self._block_settings, None, name) for name in ("weight", None)]
        additions = [partial(_added, block) for block in plan.optional_blocks(context.language)]
        baseline = self._climb(plan.baseline(), [*shared, *additions])

        matched = [name for name in context.spaces if self._training.counts.concepts[name].whole.nnz]
        concepts = [block for block in plan.concept_blocks(context.spaces) if block.drawn_from in matched]
        if not concepts:
            return baseline, baseline
        beside = () if plan.options.features == "concepts" else baseline.blocks
        start = replace(baseline, blocks=(*beside, *concepts))
        depths: list[Axis] = [partial(self._block_settings, name, "depth") for name in matched]
        others = [axis for name in matched for axis in self._axes_of(name, start)]
        chosen = self._climb(start, depths + others + shared)
        # Depth goes last as well, and in full, so that the chosen depth is the best of those shown beside it.
        return baseline, self._climb(chosen, depths, patient=True)

    def _climb(self, best: Configuration, axes: list[Axis], patient: bool = False) -> Configuration:
        for _ in range(ROUNDS):
            for axis in axes:
                best = self._validate.best([best, *axis(best)], patient)
        return best

    def _axes_of(self, ontology: str, start: Configuration) -> list[Axis]:
        whole = start.drawing_on(ontology).blocks[0]
        training = self._training
        divisions = whole.divisions(self._freedom, training.counts, training.Y, training.context)
        return [
            partial(self._block_settings, ontology, "weight"),
            partial(_divided, ontology, divisions),
            partial(self._block_settings, ontology, None),
        ]

    def _block_settings(
        self, ontology: str | None, wanted: str | None, best: Configuration
    ) -> Iterator[Configuration]:
        """Other values of one setting of an ontology's blocks, or for None of all but depth and weight."""
        for index, block in enumerate(best.blocks):
            if block.drawn_from != ontology or (wanted == "weight" and len(best.blocks) == 1):
                continue
            for name, values in block.settings(self._freedom, self._training.context).items():
                if name != wanted and (wanted or name in ("depth", "weight")):
                    continue
                for value in values:
                    if ontology and name in block.linked_settings:
                        yield best.with_ontology(ontology, **{name: value})
                    else:
                        yield best.with_blocks_at(index, replace(block, **{name: value}))


def _weightings(name: str, best: Configuration) -> Iterator[Configuration]:
    for value in WEIGHTINGS[name]:
        change: dict[str, Any] = {name: value}
        yield replace(best, weighting=replace(best.weighting, **change))


def _settings(name: str, best: Configuration) -> Iterator[Configuration]:
    return (best.with_setting(name, value) for value in best.backend.settings[name])


def _added(block: Block, best: Configuration) -> Iterator[Configuration]:
    if all(other.kind != block.kind for other in best.blocks):
        yield replace(best, blocks=(*best.blocks, block))


def _divided(ontology: str, divisions: list[dict[str, Any]], best: Configuration) -> Iterator[Configuration]:
    """The ontology's first block, divided in each way that has not been taken yet."""
    own = best.drawing_on(ontology).blocks
    for division in divisions:
        if not any(division.items() <= vars(block).items() for block in own):
            yield best.with_blocks_at(best.blocks.index(own[0]), *own[0].divided(division))

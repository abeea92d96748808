"""What the user has fixed, and so what a search starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from superconcept.classifiers.backends.base import Backend, backend_named
from superconcept.classifiers.configuration import Configuration
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.classification import TuningOptions
from superconcept.evaluation.ties import Tie, tie_blocks
from superconcept.features.blocks.base import Block, Freedom
from superconcept.features.blocks.choosing import concept_blocks, optional_blocks, weighting_of, word_blocks
from superconcept.features.blocks.concepts import depths_to_try
from superconcept.features.blocks.embeddings import Embeddings
from superconcept.features.space import ConceptSpace
from superconcept.text.languages import primary

Group = TypeVar("Group", bound=TuningOptions, covariant=True)
# Words and concepts get the same. Each starts at its first value, which was best most often on the
# training documents of OHSUMED and Reuters.
WEIGHTINGS = {"title_weight": (2.0, 1.0, 4.0, 8.0), "relevance": (0.5, 0.0)}


@dataclass(frozen=True)
class Plan(Generic[Group]):
    """Checked options. ``blocks`` join the words on both sides, and ``settings`` are fixed for the
    backend. ``ties`` has an entry for each category, if the categories were named."""

    options: Group
    backend: type[Backend]
    blocks: tuple[Block, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    ties: tuple[Tie, ...] = ()

    @classmethod
    def of(
        cls, group: type[Group], keywords: Mapping[str, Any], blocks: Sequence[Block] = ()
    ) -> "Plan[Group]":
        """``depth=3``, as the vectorizer takes it, means ``depths=[3]``."""
        if not (isinstance(blocks, list | tuple) and all(isinstance(block, Block) for block in blocks)):
            raise InvalidInput(f"blocks must be a list of Block objects, not {blocks!r:.60}.")
        keywords = {"depths" if name == "depth" else name: value for name, value in keywords.items()}
        backend, settings = _backend(keywords.get("classifier"))
        own = backend.settings.keys() - {"C", "balance"}
        settings |= {name: keywords.pop(name) for name in sorted(own & keywords.keys())}
        options = group.of(keywords)
        shared = {name: value for name in ("balance", "C") if (value := getattr(options, name)) is not None}
        if foreign := shared.keys() - backend.settings.keys():
            raise InvalidInput(
                f"{listing(sorted(foreign))} is no setting of the classifier {options.classifier!r}."
            )
        return cls(options, backend, (*blocks, *Embeddings.asked_for(options.embeddings)), settings | shared)

    @property
    def freedom(self) -> Freedom:
        depths = self.options.depths
        listed = depths and [
            part for one in depths for part in (one.split(",") if isinstance(one, str) else [one])
        ]
        return Freedom(self.options.tune, frozenset({*self.options.given(), *self.settings}), listed)

    def for_categories(self, categories: Sequence[str]) -> "Plan[Group]":
        """With the ties of only these categories, in their order."""
        by_category = {tie.category: tie for tie in self.ties}
        return replace(self, ties=tuple(by_category[name] for name in categories if name in by_category))

    def baseline(self) -> Configuration:
        """The first configuration without an ontology."""
        allows = self.freedom.allows
        firsts: dict[str, Any] = {name: values[0] for name, values in WEIGHTINGS.items() if allows(name)}
        settings = {name: values[0] for name, values in self.backend.settings.items() if allows(name)}
        untried = [] if self.options.tune else optional_blocks(self.options)
        blocks = *word_blocks(), *untried, *self.blocks
        weighting = replace(weighting_of(self.options), **firsts)
        return Configuration(blocks, weighting, self.backend, tuple({**settings, **self.settings}.items()))

    def optional_blocks(self, language: str) -> list[Block]:
        """Blocks that the search may add. Parts of words pay where words inflect more than in English."""
        if not self.options.tune:
            return []
        if self.options.characters is None:
            return optional_blocks(replace(self.options, characters=primary(language) != "en"))
        return optional_blocks(self.options)

    def concept_blocks(self, spaces: Mapping[str, ConceptSpace]) -> list[Block]:
        """Each ontology's blocks at its first depth. It raises if an option does not fit the ontologies."""
        first = {name: depths_to_try(space, self.freedom)[0] for name, space in spaces.items()}
        blocks = concept_blocks(self.options, list(spaces.values()), first)
        return [*blocks, *tie_blocks(self.ties)] if blocks else []


def _backend(classifier: Any) -> tuple[type[Backend], dict[str, Any]]:
    if classifier is None or isinstance(classifier, str):
        return backend_named(classifier or TuningOptions.classifier), {}
    if isinstance(classifier, type) or not (hasattr(classifier, "fit") and hasattr(classifier, "get_params")):
        raise InvalidInput("A classifier is a name such as svm or logistic, or a scikit-learn estimator.")
    from superconcept.classifiers.backends.estimator import Estimator

    return Estimator, {"estimator": classifier}

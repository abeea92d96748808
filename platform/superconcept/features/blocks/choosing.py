"""The blocks that a user's options ask for."""

from collections.abc import Mapping, Sequence

from superconcept.core.depth import Depth
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.options.classification import FeatureOptions
from superconcept.features.blocks.base import Block, Weighting
from superconcept.features.blocks.concepts import HALF, Concepts, usual_depth
from superconcept.features.blocks.terms import Bigrams, Characters, Terms
from superconcept.features.space import ConceptSpace


def weighting_of(options: FeatureOptions) -> Weighting:
    return Weighting(
        options.weighting, options.title_weight or 1.0, options.relevance or 0.0, options.selection, options.k
    )


def word_blocks() -> list[Block]:
    return [Terms()]


def optional_blocks(options: FeatureOptions) -> list[Block]:
    """Further blocks of words, which a search takes if they help."""
    wanted = {Bigrams(weight=HALF): options.bigrams, Characters(): options.characters}
    return [block for block, is_wanted in wanted.items() if is_wanted]


def concept_blocks(
    options: FeatureOptions, spaces: Sequence[ConceptSpace], depths: Mapping[str, Depth]
) -> list[Block]:
    """A block for each ontology, and two where negated mentions are kept apart."""
    if options.features == "concepts" and not spaces:
        raise InvalidInput("Concepts alone need an ontology. Name one.")
    branches = _branches(spaces, [str(branch) for branch in options.branches or ()])
    if options.features == "terms":
        return []
    weight, decay = options.concept_weight or 1.0, options.decay or 1.0
    blocks = [
        Concepts(space.name, usual_depth(depths[space.name], space), decay, own, options.prune, weight=weight)
        for space, own in zip(spaces, branches, strict=True)
    ]
    if options.negation == "apart":
        return [part for block in blocks for part in block.divided({"mentions": "negated"})]
    return [*blocks]


def _branches(spaces: Sequence[ConceptSpace], branches: list[str]) -> list[tuple[str, ...]]:
    """For each ontology, those of the branches that it has."""
    own = [tuple(branch for branch in branches if space.members(branch).any()) for space in spaces]
    if missing := [branch for branch in branches if not any(branch in found for found in own)]:
        raise NotFound(
            f"There is no branch {listing(missing)} in {listing(space.name for space in spaces)}. "
            "Name a concept, or a prefix of tree numbers."
        )
    return own

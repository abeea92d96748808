"""What a feature matrix is made of, and which classifier takes it."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Backend, Labels
from superconcept.features.blocks.base import Block, Weighting


@dataclass(frozen=True)
class Configuration:
    """One point of the search. ``settings`` are the backend's, as pairs of name and value."""

    blocks: tuple[Block, ...]
    weighting: Weighting
    backend: type[Backend]
    settings: tuple[tuple[str, Any], ...] = ()

    @property
    def ontologies(self) -> list[str]:
        return list(dict.fromkeys(block.drawn_from for block in self.blocks if block.drawn_from))

    def drawing_on(self, *ontologies: str | None) -> "Configuration":
        """With only the blocks of these ontologies. None stands for the blocks that need no ontology."""
        return replace(self, blocks=tuple(block for block in self.blocks if block.drawn_from in ontologies))

    def with_ontology(self, ontology: str, **changes: Any) -> "Configuration":
        """With a change to every block of one ontology that has those settings."""
        blocks = (
            replace(block, **changes)
            if block.drawn_from == ontology and changes.keys() <= vars(block).keys()
            else block
            for block in self.blocks
        )
        return replace(self, blocks=tuple(blocks))

    def with_blocks_at(self, index: int, *blocks: Block) -> "Configuration":
        """With some blocks in the place of one."""
        return replace(self, blocks=(*self.blocks[:index], *blocks, *self.blocks[index + 1 :]))

    def with_setting(self, name: str, value: Any) -> "Configuration":
        return replace(self, settings=tuple({**dict(self.settings), name: value}.items()))

    def fit_backend(self, X: csr_array, Y: Labels, single: bool) -> Backend:
        return self.backend.fit(X, Y, single, dict(self.settings))

    @property
    def title(self) -> str:
        return " and ".join(dict.fromkeys(block.title for block in self.blocks))

    def as_json(self) -> dict[str, Any]:
        weighting, settings = asdict(self.weighting), dict(self.settings)
        return {
            "blocks": [block.as_json() for block in self.blocks],
            "weighting": weighting.pop("scheme"),
            **weighting,
            "classifier": repr(settings.pop("estimator")) if "estimator" in settings else self.backend.name,
            **settings,
        }

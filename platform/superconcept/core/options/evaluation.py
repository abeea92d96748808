"""How a model is evaluated."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import declared, option


@dataclass(frozen=True)
class EvaluationOptions(CorpusOptions):
    explained: int = option(int, 50, "How many of the most confident errors to explain.", least=0)

    def reading(self) -> dict[str, Any]:
        """The given options that say how a file is read."""
        return {name: value for name, value in self.given().items() if name in declared(CorpusOptions)}

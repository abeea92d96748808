"""How a corpus is searched."""

from dataclasses import dataclass

from superconcept.core.corpus import SPLITS
from superconcept.core.options.declaring import Options, option


@dataclass(frozen=True)
class MentionOptions(Options):
    negated: bool = option(bool, True, 'Whether negated mentions count, as in "no fever".')


@dataclass(frozen=True)
class SearchOptions(MentionOptions):
    depth: int | str = option(object, "all", "How many steps below a concept count as it: a number, or all.")
    category: tuple[str, ...] = option(list, (), "Only documents with this label, or with one of several.")
    split: str | None = option(str, None, "Only this split: train, validation or test.", choices=SPLITS)
    skip: int = option(int, 0, "How many of the best hits to pass over.", least=0)
    limit: int | None = option(int, None, "The most hits to give. All by default.", least=0)

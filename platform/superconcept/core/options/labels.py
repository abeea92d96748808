"""How a file of labels is read."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import Options, declared, option


def _as_for_a_corpus(name: str) -> Any:
    same = declared(CorpusOptions)[name]
    return option(same.type, same.default, same.help, choices=same.choices)


@dataclass(frozen=True)
class LabelFileOptions(Options):
    encoding: str | None = _as_for_a_corpus("encoding")
    delimiter: str | None = _as_for_a_corpus("delimiter")
    header: bool | None = _as_for_a_corpus("header")
    id_column: str | None = _as_for_a_corpus("id_column")
    label_column: str | None = _as_for_a_corpus("label_column")
    label_separator: str | None = _as_for_a_corpus("label_separator")
    empty_labels: str | None = _as_for_a_corpus("empty_labels")

"""How a corpus is read."""

from dataclasses import dataclass

from superconcept.core.options.declaring import Options, option


@dataclass(frozen=True)
class CorpusOptions(Options):
    encoding: str | None = option(str, None, "The text files' encoding, if it is not UTF-8.")
    id_column: str | None = option(str, None, "The column of ids, if its name is unusual.")
    title_column: str | None = option(str, None, "The column of titles, if its name is unusual.")
    text_column: str | None = option(str, None, "The column of texts, if its name is unusual.")
    label_column: str | None = option(str, None, "The column of labels, if its name is unusual.")
    split_column: str | None = option(str, None, "The column of splits, if its name is unusual.")
    empty_labels: str | None = option(
        str,
        None,
        "What an empty label cell means: none (of the categories) or unlabelled.",
        choices=("none", "unlabelled"),
    )

"""How a corpus is read."""

from dataclasses import dataclass

from superconcept.core.options.declaring import Options, option


@dataclass(frozen=True)
class CorpusOptions(Options):
    format: str | None = option(str, None, "The files' format, such as csv or ris, if it is not recognised.")
    encoding: str | None = option(str, None, "The text files' encoding, if it is not UTF-8.")
    id_column: str | None = option(str, None, "The column of ids, by name or position from 1.")
    title_column: str | None = option(str, None, "The column of titles, by name or position.")
    text_column: str | None = option(str, None, "The column of texts, by name or position.")
    label_column: str | None = option(str, None, "The column of labels, or a,b,c for a 0/1 column each.")
    split_column: str | None = option(str, None, "The column of splits, by name or position.")
    label_separator: str | None = option(str, None, "What divides the labels in a cell; empty for nothing.")
    empty_labels: str | None = option(
        str,
        None,
        "What an empty label cell means: none (of the categories) or unlabelled.",
        choices=("none", "unlabelled"),
    )
    delimiter: str | None = option(str, None, "What divides a table's cells: a character, or tab.")
    header: bool | None = option(bool, None, "Whether a table has a row of column names.")
    quotes: bool | None = option(bool, None, "Whether quotes enclose a table's cells, or are text.")
    splits_from_names: bool = option(bool, True, "Whether files, folders and sheets may name splits.")

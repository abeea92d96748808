"""How an ontology is read, and what is stored with it."""

from dataclasses import dataclass

from superconcept.core.options.declaring import Options, option

_COLUMN = "by name or by position from 1"


@dataclass(frozen=True)
class OntologyOptions(Options):
    """How an ontology's files are read."""

    language: str | None = option(
        str, None, "The labels' language, such as de. By default English, or the only one in the file."
    )
    encoding: str | None = option(str, None, "The text files' encoding, if it is not UTF-8.")
    format: str | None = option(str, None, "The format, such as obo, table or paths, if it is mistaken.")
    id_column: str | None = option(str, None, f"The column of ids, {_COLUMN}.")
    name_column: str | None = option(str, None, f"The column of names, {_COLUMN}.")
    synonym_columns: tuple[str, ...] = option(
        list, (), "A column of synonyms. Repeatable.", flags=("--synonym-column",)
    )
    broader_columns: tuple[str, ...] = option(
        list, (), "A column of parents. Repeatable.", flags=("--broader-column",)
    )
    level_columns: tuple[str, ...] = option(
        list, (), "The column of one level. Repeat it from the top down.", flags=("--level-column",)
    )
    header: bool | None = option(bool, None, "Whether a table has a row of column names.")
    delimiter: str | None = option(str, None, "What divides a table's cells: a character, or tab.")
    separator: str | None = option(str, None, "What divides a cell's values, if not |, ; or a line break.")
    path_separator: str | None = option(str, None, "What divides the levels of a path, if not >.")


@dataclass(frozen=True)
class OntologySettings(Options):
    """What is stored with an ontology, in place of what its file says. All but the first are for matching."""

    max_depth: int | None = option(int, None, "How far superconcept links reach; 50 by default.", least=1)
    branches: tuple[str, ...] | None = option(
        list, None, "Match only in this branch. Repeatable.", flags=("--branch",)
    )
    exclude_labels: tuple[str, ...] | None = option(
        list, None, "Never match this label. Repeatable.", flags=("--exclude-label",)
    )
    exclude_concepts: tuple[str, ...] | None = option(
        list, None, "Never match this concept. Repeatable.", flags=("--exclude-concept",)
    )
    window: int | None = option(int, None, "The longest match, in words.", least=1)
    noun_phrases: bool | None = option(bool, None, "Match only what spaCy tags as a noun phrase.")
    stem_fallback: bool | None = option(bool, None, "Try Porter stems where nothing matches.")
    spacy_model: str | None = option(str, None, "The spaCy model that finds the noun phrases.")


@dataclass(frozen=True)
class OntologyLoad(OntologySettings, OntologyOptions):
    """All the options of a load."""

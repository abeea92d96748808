"""What reference managers and databases export: RIS, BibTeX and Web of Science's formats.

Each reference becomes a record of its fields, so any field can be named as a column.
"""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase, digits
from typing import Any

from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.document_tables import read_table
from superconcept.formats.corpus.rows import Record, from_records
from superconcept.formats.sources import Source

_RIS_FIELDS = {"id": "id", "title": "ti", "text": "ab", "label": "kw"}
_WOS_FIELDS = {"id": "ut", "title": "ti", "text": "ab", "label": "de"}
_BIBTEX_FIELDS = {"id": "citationkey", "title": "title", "text": "abstract", "label": "keywords"}
_TAGS = {first + second for first in ascii_uppercase for second in ascii_uppercase + digits}

_RIS_START = re.compile(r"^TY  -", re.MULTILINE)
_PREAMBLE_CHARACTERS = 1_000  # some publishers put a few lines about themselves before the first reference
_BIBTEX_START = re.compile(
    r"^[ \t]*@(?:article|(?:in)?book|(?:in)?proceedings|conference|incollection|misc|online"
    r"|(?:phd|masters)?thesis|(?:tech)?report|unpublished|string|preamble)\s*\{[^\n,=]*[,=]",
    re.MULTILINE | re.IGNORECASE,
)
WEB_OF_SCIENCE = re.compile(r"FN (?:Clarivate|Thomson|ISI)|PT [A-Z]\r?\n|PT\t[A-Z]{2}\t")
_ESCAPED = re.compile(r"\\([%&_#$])")
_UNESCAPED = re.compile(r"(?<!\\)[%&#]")


def is_ris(source: Source) -> bool:
    start = source.head[:_PREAMBLE_CHARACTERS]
    return "TY  -" in start and bool(_RIS_START.search(start)) and _may_be_bibliography(source)


def is_bibtex(source: Source) -> bool:
    start = source.head[:_PREAMBLE_CHARACTERS]
    return "@" in start and bool(_BIBTEX_START.search(start)) and _may_be_bibliography(source)


def _may_be_bibliography(source: Source) -> bool:
    """A table may quote a reference in one of its cells."""
    return source.suffix not in (".csv", ".tsv", ".json", ".jsonl")


def read_ris(source: Source, reading: Reading) -> Iterator[Placed]:
    import rispy

    def records() -> Iterator[Record]:
        for place, fields in _references(source, rispy.RisParser, "TY  -", "ER  -"):
            record: dict[str, Any] = {
                "TI": " ".join(_pop_first(fields, "TI", "T1", "CT", "BT")),
                "AB": " ".join(_pop_first(fields, "AB", "N2")),
            }
            record |= {tag: "\n".join(lines) for tag, lines in fields.items()}
            record["KW"] = _keywords(record.get("KW"), reading, ";")
            yield place, record

    return from_records(source.name, records(), reading, _RIS_FIELDS)


def read_web_of_science(source: Source, reading: Reading) -> Iterator[Placed]:
    """Its plain text export, or its tab-delimited one, which quotes nothing."""
    import rispy

    def records() -> Iterator[Record]:
        for place, fields in _references(source, rispy.WokParser, "PT ", "ER"):
            record: dict[str, Any] = {"TI": "", "AB": ""}
            record |= {tag: " ".join(lines) for tag, lines in fields.items()}
            record["DE"] = _keywords(record.get("DE"), reading, ";")
            yield place, record

    if "\t" in source.head.partition("\n")[0]:
        return read_table(source, reading, _WOS_FIELDS, quotes=False)
    return from_records(source.name, records(), reading, _WOS_FIELDS)


def _references(
    source: Source, kind: Any, start: str, end: str
) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """The place of each reference, and its lines by tag.

    rispy gets one reference at a time, since it would hold them all, and drop one that is never closed.
    """
    source.require_text()
    as_tagged = {tag: tag for tag in _TAGS}
    parser = kind(mapping=as_tagged, list_tags=_TAGS, delimiter_tags_mapping={}, skip_unknown_tags=True)
    unclosed = f"this reference has no closing {end.split()[0]} line. Add it, or get a new copy."
    lines: list[str] = []
    first = 0
    for number, line in enumerate(source.lines(), 1):
        if line.startswith(start):
            if lines:
                raise source.error(unclosed, first)
            lines, first = [line], number
        elif lines and line.startswith(end):
            (fields,) = parser.parse_lines(iter([*lines, line]))
            fields[start[:2]] = [lines[0][len(start) :].strip()]
            yield f"line {first}", fields
            lines = []
        elif lines and line.strip():
            lines.append(line)
        elif not lines and line.startswith(("TI ", "T1 ", "AB ")):
            raise source.error(f"this is outside any reference. Begin each with a {start[:2]} line.", number)
    if lines:
        raise source.error(unclosed, first)


def _pop_first(fields: dict[str, list[str]], *tags: str) -> list[str]:
    """The lines of the first of these tags that has any. Exporters differ in which they use."""
    for tag in tags:
        if any(lines := fields.pop(tag, [])):
            return lines
    return []


def _keywords(field: str | None, reading: Reading, separator: str) -> list[str] | None:
    """A reference without keywords is not labelled."""
    if reading.options.label_separator is not None:
        separator = reading.options.label_separator
    lines = (field or "").replace(separator or "\n", "\n").split("\n")
    return [line for line in lines if line.strip()] or None


def read_bibtex(source: Source, reading: Reading) -> Iterator[Placed]:
    return from_records(source.name, _entries(source, reading), reading, _BIBTEX_FIELDS)


def _entries(source: Source, reading: Reading) -> Iterator[Record]:
    import bibtexparser
    from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, ParsingFailedBlock

    source.require_text()
    for block in bibtexparser.parse_string(source.text()).blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock):
            block = block.ignore_error_block  # type: ignore[assignment]
        elif isinstance(block, ParsingFailedBlock):
            raise source.error("this entry cannot be read. See that its braces and quotes pair up.", line)
        if isinstance(block, Entry):
            record: dict[str, Any] = {"citation key": block.key, "title": "", "abstract": ""}
            record |= _fields(block)
            # Scopus keeps the authors' keywords apart, and Mendeley and Elsevier have used the singular.
            names = [name for name in ("keywords", "keyword", "author_keywords") if record.get(name)]
            keywords = record.pop(names[0]) if names else ""
            record["keywords"] = _keywords(keywords, reading, ";" if ";" in keywords else ",")
            yield f"line {line}", record


def _fields(entry: Any) -> dict[str, str]:
    """An entry's fields as plain text. One that is repeated, as EndNote's keywords are, is joined."""
    fields: dict[str, str] = {}
    for field in entry.fields:
        name, value = field.key.lower(), " ".join(str(field.value).split())
        if value[:1] == value[-1:] == '"':  # still there in an entry that the parser set aside as repeated
            value = value[1:-1]
        is_prose = name in ("title", "abstract") or "keyword" in name
        value = _plain_text(value) if is_prose else value.strip("{}")
        fields[name] = f"{fields[name]}; {value}" if name in fields else value
    return fields


def _plain_text(latex: str) -> str:
    """Exports leave % and & unescaped, where LaTeX would drop the rest of the line."""
    simple = _ESCAPED.sub(r"\1", latex).replace("{", "").replace("}", "")
    if "\\" not in simple:
        return simple
    latex = _UNESCAPED.sub(r"\\\g<0>", latex)
    if latex.count("$") % 2:
        latex = re.sub(r"(?<!\\)\$", r"\\$", latex)
    try:
        return " ".join(_latex_decoder().latex_to_text(latex).split())
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):  # a macro without its parts
        return simple


@cache
def _latex_decoder() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()

"""Citations as tagged lines: MEDLINE text, OHSUMED and PubTator."""

import re
from collections.abc import Iterable, Iterator

from superconcept.core.corpus import Document, titled
from superconcept.formats.sources import Source

MEDLINE = re.compile(r"PMID- *\d+\s")
OHSUMED = re.compile(r"\.I +\d+ *\r?\n\s*\.[A-Z]\s")
PUBTATOR = re.compile(r"([^\s|]+)\|([ta])\|")
_MEDLINE_TAG = re.compile(r"([A-Z][A-Z\d ]{3})-(?: |$)")
_OHSUMED_TAG = re.compile(r"\.([A-Z])(?: +(\d+))?\s*")

Fields = dict[str, list[str]]


def _require_opening(source: Source, opening: re.Pattern[str], example: str) -> None:
    source.require_text()
    if not opening.match(source.head):
        raise source.error(f"expected the file to begin with a line such as {example!r}.")


def read_medline(source: Source) -> Iterator[Document]:
    _require_opening(source, MEDLINE, "PMID- 1")
    fields: Fields = {}
    values: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        if line[:1] in " \t\n":
            if values and (more := line.strip()):
                values[-1] += " " + more
        elif tag := _MEDLINE_TAG.match(line):
            if tag[1] == "PMID" and fields:
                yield _citation(fields)
                fields = {}
            (values := fields.setdefault(tag[1].rstrip(), [])).append(line[5:].strip())
        else:
            raise source.error("expected a tag such as 'TI  - ', or an indented line.", number)
    yield _citation(fields)


def _citation(fields: Fields) -> Document:
    title = fields.get("TI") or fields.get("TT") or fields.get("BTI") or [""]
    abstract = fields.get("AB", [""])
    return Document(fields["PMID"][0], titled(title[0], abstract[0]), _headings(fields.get("MH", ())))


def _headings(entries: Iterable[str]) -> tuple[str, ...]:
    """MeSH headings without their qualifiers and the stars of major topics."""
    return tuple(dict.fromkeys(name for entry in entries if (name := entry.partition("/")[0].strip("* "))))


def read_ohsumed(source: Source) -> Iterator[Document]:
    """The id is the MEDLINE identifier in ``.U``, by which the relevance judgements know a document."""
    _require_opening(source, OHSUMED, ".I 1")
    fields: Fields = {}
    values: list[str] = []
    for line in source.lines():
        if line[:1] == "." and (tag := _OHSUMED_TAG.fullmatch(line)):
            if tag[1] == "I" and fields:
                yield _reference(fields)
                fields = {}
            values = fields[tag[1]] = [tag[2]] if tag[2] else []
        elif line := line.strip():
            values.append(line)
    yield _reference(fields)


def _reference(fields: Fields) -> Document:
    key, title, abstract, headings = (" ".join(fields.get(tag, ())) for tag in "UTWM")
    labels = _headings(headings.removesuffix(".").split(";"))
    return Document(key or "".join(fields.get("I", ())), titled(title, abstract), labels)


def read_pubtator(source: Source) -> Iterator[Document]:
    """The file's annotations are passed over. Their offsets hold in the document's text."""
    _require_opening(source, PUBTATOR, "1|t|A title")
    key, parts = "", {"t": "", "a": ""}
    for number, line in enumerate(source.lines(), 1):
        if found := PUBTATOR.match(line):
            if key and (found[1] != key or parts[found[2]]):
                yield Document(key, f"{parts['t']}\n{parts['a']}")
                parts = {"t": "", "a": ""}
            key, parts[found[2]] = found[1], line[found.end() :].removesuffix("\n")
        elif line.strip() and "\t" not in line:
            raise source.error("expected ID|t|title, ID|a|abstract or an annotation with tabs.", number)
    yield Document(key, f"{parts['t']}\n{parts['a']}")

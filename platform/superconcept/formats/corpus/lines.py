"""A document to a line: Annif's TSV, fastText's labelled lines, and bare lines."""

import re
from collections.abc import Iterator

from superconcept.core.corpus import Document
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.label_cells import URI
from superconcept.formats.sources import Source

_SUBJECT = re.compile(r"<[^<>\s]+>|https?://[^<>\s]+")
_ANNIF_LINE = re.compile(rf"([^\t\n]*)\t\s*+((?:(?>{_SUBJECT.pattern})\s*)*)")
_FASTTEXT_LABEL = re.compile(r"__label__(?<![^\s,]__label__)([^\s,]+)[\s,]*")


def is_annif(source: Source) -> bool:
    if "\t" not in source.head:
        return False
    first = source.head.partition("\n")[0]
    return bool(_ANNIF_LINE.fullmatch(first)) and ("\t<" in source.head or "\thttp" in first)


def read_annif(source: Source, reading: Reading) -> Iterator[Placed]:
    for number, line in _filled_lines(source):
        if not (found := _ANNIF_LINE.fullmatch(line)):
            raise source.error("expected the text, a tab and its subjects as <URI> <URI>.", number)
        subjects = tuple(dict.fromkeys(uri.strip("<>") for uri in _SUBJECT.findall(found[2])))
        yield f"{source.name}, line {number}", Document("", found[1], subjects, blank=not subjects)


def subjects_in(source: Source) -> list[str] | None:
    """The subjects in a file that lies beside its text, or None if the file is something else.

    Each line has a label, or a URI and perhaps a tab and a label. The URI counts where there is one.
    """
    rows = [line.strip().split("\t") for line in source.text().split("\n") if line.strip()]
    if source.suffix == ".tsv" and not all(len(row) == 1 or URI.fullmatch(row[0]) for row in rows):
        return None
    return list(dict.fromkeys(row[0].strip("<>") if URI.fullmatch(row[0]) else row[0] for row in rows))


def is_fasttext(source: Source) -> bool:
    if "__label__" not in source.head or source.head.startswith(("{", "[")):
        return False
    is_table = source.suffix in (".csv", ".tsv")
    return bool(_FASTTEXT_LABEL.search(source.head.partition("\n")[0] if is_table else source.head[:1_000]))


def read_fasttext(source: Source, reading: Reading) -> Iterator[Placed]:
    """Labels may stand anywhere in a line."""
    for number, line in _filled_lines(source):
        labels = tuple(dict.fromkeys(_FASTTEXT_LABEL.findall(line)))
        text = _FASTTEXT_LABEL.sub("", line).strip()
        yield f"{source.name}, line {number}", Document("", text, labels, blank=not labels)


def read_lines(source: Source, reading: Reading) -> Iterator[Placed]:
    for number, line in _filled_lines(source):
        yield f"{source.name}, line {number}", Document("", line.strip())


def _filled_lines(source: Source) -> Iterator[tuple[int, str]]:
    source.require_text()
    return ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())

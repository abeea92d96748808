"""The table of corpus formats: how each is recognised and read."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.formats import limits, sheets
from superconcept.formats.corpus import bibliographies, document_tables, lines, pubmed, reuters, tagged
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.markup import root_name
from superconcept.formats.sources import Source
from superconcept.formats.unread import Unread, binary_format

Reader = Callable[[Source, Reading], Iterator[Placed]]


@dataclass(frozen=True)
class CorpusFormat:
    """``recognise`` tells the format by a file's content, and goes before any format's ``suffixes``.

    ``look_ahead`` is called for every file of a load before any is read.
    """

    name: str
    read: Reader
    suffixes: tuple[str, ...] = ()
    recognise: Callable[[Source], object] | None = None
    look_ahead: Callable[[Source, Reading], None] | None = None


def register_corpus_format(
    name: str,
    read: Callable[[Source], Iterable[Document]],
    *,
    suffixes: Iterable[str] = (),
    recognise: Callable[[Source], object] | None = None,
) -> None:
    """Add a format, which is then read wherever a corpus is: alone, gzipped, or in folders and archives.

    Parameters
    ----------
    name : what ``format=`` calls it. A format of that name is replaced.
    read : takes a file, which has ``lines()``, ``text()``, ``binary()`` and ``error(cause, line)``, and
        yields its Documents. Those with an empty id are numbered.
    suffixes : those of its files, such as ``[".notes"]``.
    recognise : takes a file, whose ``head`` is its first text, and says whether it has this format.

    Examples
    --------
    ::

        def read_notes(file):
            for line in file.lines():
                label, _, text = line.strip().partition(": ")
                yield Document("", text, (label,))

        register_corpus_format("notes", read_notes, suffixes=[".notes"])
    """
    listed = [suffixes] if isinstance(suffixes, str) else suffixes
    dotted = tuple("." + suffix.lower().lstrip(".") for suffix in listed)
    others = [known for known in FORMATS if known.name != name.lower()]
    FORMATS[:] = [CorpusFormat(name.lower(), _by_record(read), dotted, recognise), *others]


def _by_record(read: Callable[[Source], Iterable[Document]]) -> Reader:
    return lambda source, reading: _numbered(source, read(source))


def _numbered(source: Source, documents: Iterable[Document]) -> Iterator[Placed]:
    return ((f"{source.name}, record {n}", document) for n, document in enumerate(documents, 1))


def _opens_with(pattern: re.Pattern[str]) -> Callable[[Source], object]:
    return lambda source: pattern.match(source.head)


def _read_whole(source: Source, reading: Reading) -> Iterator[Placed]:
    yield source.name, Document(source.name, source.text(limits.RECORD_BYTES))


PLAIN_TEXT = CorpusFormat("text", _read_whole)
TABLE = CorpusFormat(
    "table", document_tables.read_table, (".csv", ".tsv", ".tab", *sheets.SUFFIXES), sheets.is_workbook
)
JSON = CorpusFormat("json", document_tables.read_json, (".json", ".jsonl", ".ndjson"))
FORMATS = [
    CorpusFormat(
        "parquet", document_tables.read_parquet, (".parquet",), lambda file: file.magic.startswith(b"PAR1")
    ),
    TABLE,
    JSON,
    CorpusFormat(
        "reuters",
        lambda source, reading: _numbered(source, reuters.read(source, lewis=reading.lewis)),
        recognise=_opens_with(reuters.OPENING),
    ),
    CorpusFormat(
        "pubmed",
        lambda source, reading: _numbered(source, pubmed.read(source, reading.revisions, reading.notes)),
        recognise=pubmed.is_pubmed,
        look_ahead=lambda source, reading: reading.revisions.count(source),
    ),
    CorpusFormat("medline", _by_record(tagged.read_medline), (".nbib",), _opens_with(tagged.MEDLINE)),
    CorpusFormat("ohsumed", _by_record(tagged.read_ohsumed), recognise=_opens_with(tagged.OHSUMED)),
    CorpusFormat("pubtator", _by_record(tagged.read_pubtator), recognise=_opens_with(tagged.PUBTATOR)),
    CorpusFormat("ris", bibliographies.read_ris, (".ris",), bibliographies.is_ris),
    CorpusFormat(
        "wos", bibliographies.read_web_of_science, (".ciw",), _opens_with(bibliographies.WEB_OF_SCIENCE)
    ),
    CorpusFormat("bibtex", bibliographies.read_bibtex, (".bib", ".bibtex"), bibliographies.is_bibtex),
    CorpusFormat("fasttext", lines.read_fasttext, recognise=lines.is_fasttext),
    CorpusFormat("annif", lines.read_annif, recognise=lines.is_annif),
    CorpusFormat("lines", lines.read_lines),
    PLAIN_TEXT,
]

_AS_ONTOLOGY = "Load it as an ontology."
_AS_RIS = "Export the references as RIS."
_AS_TABLE = "Save its records as CSV or JSON Lines."
# Text in no format that is read, by how it opens or by its root element. In a folder it is plain text.
_UNREAD_OPENINGS = {
    r"format-version:|\[Term\]": Unread("an OBO ontology", _AS_ONTOLOGY),
    r"(?i:@prefix|@base|prefix \w*:) ": Unread("RDF in Turtle", _AS_ONTOLOGY),
    r"\*NEWRECORD": Unread("MeSH", _AS_ONTOLOGY),
    r"%0 ": Unread("EndNote's tagged format", _AS_RIS),
    r"(?:%.*\n\s*)*+(?i:@relation) ": Unread("Weka's ARFF", _AS_TABLE),
    r"-DOCSTART-|# (?:sent_id|newdoc)": Unread("CoNLL, with a word to a line", _AS_TABLE),
}
_UNREAD_ROOTS = {
    "html": Unread("a web page", "If a download gave it, download again; otherwise save its text."),
    "RDF": Unread("RDF/XML", _AS_ONTOLOGY),
    "DescriptorRecordSet": Unread("MeSH", _AS_ONTOLOGY),
    "xml": Unread("EndNote's XML", _AS_RIS),
    "TEI": Unread("TEI XML", _AS_TABLE),
}


def format_of(source: Source, name: str | None = None) -> CorpusFormat | None:
    """The format of this name, or else that of a file of records. None is for what may be plain text."""
    if name is not None:
        return format_named(name)
    for known in FORMATS:
        if known.recognise and known.recognise(source):
            return known
    for known in FORMATS:
        if source.suffix in known.suffixes:
            return known
    return None


def format_named(name: str) -> CorpusFormat:
    """A suffix names its format too: ``csv``, ``jsonl``."""
    wanted = name.lower().lstrip(".")
    for known in FORMATS:
        if wanted == known.name or f".{wanted}" in known.suffixes:
            return known
    names = listing((known.name for known in FORMATS), 40)
    raise InvalidInput(f"There is no format named {name!r}.", "format", f"Give {{}} one of {names}.")


def unread_binary(source: Source) -> Unread | None:
    """What a file is, if it is neither text nor in a registered format."""
    unread = binary_format(source)
    if unread and source.suffix in unread.suffixes.split():
        return None if any(source.suffix in known.suffixes for known in FORMATS) else unread
    return unread


def unread_text(source: Source) -> Unread | None:
    """What a text in no format that is read looks like, if anything."""
    if root := root_name(source):
        other = Unread(f"XML of <{root}>", _AS_TABLE)
        return _UNREAD_ROOTS.get(root) or _UNREAD_ROOTS.get(root.lower(), other)
    openings = _UNREAD_OPENINGS.items()
    return next((unread for opening, unread in openings if re.match(opening, source.head)), None)

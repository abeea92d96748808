"""Which format a file of documents has, and what a folder or an archive of them comes to."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError, listing
from superconcept.formats import limits, sheets
from superconcept.formats.archives import Member, is_archive, members
from superconcept.formats.corpus import document_tables, folders, pubmed, reuters, tagged
from superconcept.formats.corpus.document_tables import Columns, Placed
from superconcept.formats.corpus.splits import splits_within
from superconcept.formats.markup import root_name
from superconcept.formats.sources import Notes, Source, note

_TABLES = {
    "table": document_tables.from_delimited_or_workbook,
    "json": document_tables.from_json,
    "parquet": document_tables.from_parquet,
}
_SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab", *sheets.SUFFIXES], "table"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    ".parquet": "parquet",
}
_OPENINGS = {
    "reuters": reuters.OPENING,
    "medline": tagged.MEDLINE,
    "ohsumed": tagged.OHSUMED,
    "pubtator": tagged.PUBTATOR,
}
_OPENING = re.compile("|".join(f"(?P<{kind}>{opening.pattern})" for kind, opening in _OPENINGS.items()))
_HELD_BYTES = 64_000_000  # of plain files, which spare a small archive its second reading
# Documents that are no plain text, and other files that lie about in folders.
_NOT_TEXT = re.compile(r"\.(pdf|docx?|pptx?|odt|rtf|epub|png|jpe?g|gif|tiff?|zip|tar|tgz|npy|npz|pkl|pyc)")


@dataclass
class Reading:
    """The options and the state of one load."""

    columns: Columns
    encoding: str | None
    notes: Notes
    lewis: bool = False  # Reuters records take ModLewis's split, not ModApte's
    revisions: pubmed.Revisions = field(default_factory=pubmed.Revisions)


def documents(paths: list[Path], reading: Reading) -> Iterator[Placed]:
    """All the paths are looked over before any is read, since a later file may revise an earlier one."""
    names = [path.name for path in paths]
    if len(set(names)) < len(names):
        shared = os.path.commonpath([path.absolute().parent for path in paths])
        names = [path.absolute().relative_to(shared).as_posix() for path in paths]
    readers = [
        _opened(path, name, reading, alone=len(paths) == 1) for path, name in zip(paths, names, strict=True)
    ]
    splits = splits_within(names)
    for name, reader in zip(names, readers, strict=True):
        yield from _from_one_of_several(reader(), name, splits.get(name)) if len(paths) > 1 else reader()


def _from_one_of_several(found: Iterator[Placed], name: str, split: str | None) -> Iterator[Placed]:
    for number, (place, document) in enumerate(found, 1):
        if not document.id or (split and not document.split):
            document = replace(document, id=document.id or f"{name}:{number}", split=document.split or split)
        yield place, document


def _opened(path: Path, name: str, reading: Reading, alone: bool) -> Callable[[], Iterator[Placed]]:
    if os.path.isdir(path):  # noqa: PTH112, since Path.is_dir raises on an overlong name
        return _Container(path.resolve(), reading).documents
    source = Source.at(path, reading.encoding)
    source.name = name
    if is_archive(source):
        return _Container(source, reading).documents
    kind = _format(source)
    if kind is None and source.head.startswith('{"'):
        kind = "json"
    if kind is None and (_NOT_TEXT.fullmatch(source.suffix) or root_name(source)):
        raise source.error(
            "this is in no format that is read. Load a table, JSON Lines, a folder of plain text files, "
            "PubMed XML, MEDLINE, PubTator, OHSUMED or Reuters SGML."
        )
    if kind is None and not alone:
        return lambda: iter([(name, Document(name, source.text(limits.RECORD_BYTES)))])
    if kind == "pubmed":
        reading.revisions.count(source)
    return partial(_records, source, kind or "table", reading)


def _format(source: Source) -> str | None:
    """The format of a file of records, or None for what may be plain text."""
    if source.magic.startswith(b"PAR1"):
        return "parquet"
    if sheets.is_workbook(source):
        return "table"
    if opening := _OPENING.match(source.head):
        return opening.lastgroup
    if b"<" in source.magic[:256] and root_name(source) in pubmed.ROOTS:
        return "pubmed"
    if "\t<" in source.head and tagged.ANNIF.fullmatch(source.head.partition("\n")[0]):
        return "annif"
    return _SUFFIXES.get(source.suffix)


def _records(source: Source, kind: str, reading: Reading) -> Iterator[Placed]:
    if kind in _TABLES:
        return _TABLES[kind](source, reading.columns, reading.notes)
    readers: dict[str, Callable[[Source], Iterator[Document]]] = {
        "reuters": partial(reuters.read, lewis=reading.lewis),
        "pubmed": partial(pubmed.read, revisions=reading.revisions, notes=reading.notes),
        "medline": tagged.read_medline,
        "ohsumed": tagged.read_ohsumed,
        "pubtator": tagged.read_pubtator,
        "annif": tagged.read_annif,
    }
    return ((f"{source.name}, record {n}", document) for n, document in enumerate(readers[kind](source), 1))


class _Container:
    """A folder or an archive: files of records or a file to a document, whichever takes more bytes."""

    def __init__(self, container: Path | Source, reading: Reading) -> None:
        self.name, self.reading = container.name, reading
        self.members = partial(members, container, reading.encoding)
        self.formats: dict[str, str] = {}
        self.contents: dict[str, int] = {}  # a hash of each plain file
        self.links: dict[str, str] = {}
        self.others: list[str] = []
        self.held: dict[str, tuple[str, bytes]] = {}
        self.room = _HELD_BYTES
        surplus = sum(self._survey(member) for member in self.members())
        self.of_records = bool(self.formats) and surplus >= 0

    def _survey(self, member: Member) -> int:
        """Sort a member, and return its size: positive for records, negative for plain text."""
        source = member.source
        if member.target is not None:
            self.links[member.path] = member.target
        elif _NOT_TEXT.fullmatch(source.suffix):
            self.others.append(member.path)
        elif kind := _format(source):
            self.formats[member.path] = kind
            if kind == "pubmed":
                self.reading.revisions.count(source)
            return member.size
        elif folders.ABOUT.fullmatch(member.path):
            self.others.append(member.path)
        else:
            self.contents[member.path] = hash(content := source.whole(limits.RECORD_BYTES))
            if self.room > 0:
                self.room -= len(content) + len(source.name)
                self.held[member.path] = source.name, content
            return -member.size
        return 0

    def documents(self) -> Iterator[Placed]:
        if not (self.formats or self.contents):
            found = f"only {listing(self.others, 4)}" if self.others else "no files"
            raise SuperconceptError(f"{self.name} holds {found}. Documents must be plain text or in tables.")
        links = (
            self.links if self.of_records else [p for p, t in self.links.items() if t not in self.contents]
        )
        for path in [*self.others, *links, *(self.contents if self.of_records else self.formats)]:
            note(self.reading.notes, "file left out", path)
        return self._files_of_records() if self.of_records else self._plain_files()

    def _files_of_records(self) -> Iterator[Placed]:
        splits = splits_within(self.formats)
        for member in self.members():
            if kind := self.formats.get(member.path):
                found = _records(member.source, kind, self.reading)
                several = len(self.formats) > 1
                yield from (
                    _from_one_of_several(found, member.path, splits.get(member.path)) if several else found
                )

    def _plain_files(self) -> Iterator[Placed]:
        links = {path: target for path, target in self.links.items() if target in self.contents}
        files = self.contents | {path: self.contents[target] for path, target in links.items()}
        wanted: dict[str, list[folders.Planned]] = {}
        for path, planned in folders.plan(self.name, sorted(files.items()), self.reading.notes).items():
            wanted.setdefault(links.get(path, path), []).append(planned)
        for path, source in self._sources(wanted):
            text = source.text(limits.RECORD_BYTES)
            for planned in wanted.pop(path):
                yield source.name, Document(planned.id, text, tuple(planned.labels), planned.split)

    def _sources(self, wanted: Collection[str]) -> Iterator[tuple[str, Source]]:
        for path, (name, content) in self.held.items():
            if path in wanted:
                yield path, Source.holding(name, content, self.reading.encoding)
        if wanted:
            yield from ((member.path, member.source) for member in self.members() if member.path in wanted)

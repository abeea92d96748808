"""What a folder or an archive comes to: files of records, or a file to a document."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.formats import limits
from superconcept.formats.archives import Member, members
from superconcept.formats.corpus import folders, lines, registry
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.registry import CorpusFormat
from superconcept.formats.sources import Source, note

_HELD_BYTES = 64_000_000  # of plain files, which spare a small archive its second reading
_SUBJECT_SUFFIXES = (".tsv", ".key")  # Annif takes the first of these that lies beside a text
_SUBJECT_BYTES = 100_000  # a thousand subjects with their URIs; a larger file is a table
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def read_file(source: Source, format: CorpusFormat, reading: Reading) -> Iterator[Placed]:
    reading.formats.add(format.name)
    return format.read(source, reading)


def one_of_several(found: Iterator[Placed], name: str, split: str | None) -> Iterator[Placed]:
    """A file's documents, with its name in the ids that they lack, and its split where they have none."""
    for number, (place, document) in enumerate(found, 1):
        if not document.id or (split and not document.split):
            document = replace(document, id=document.id or f"{name}:{number}", split=document.split or split)
        yield place, document


class Container:
    """A folder or an archive. Its files of records or its plain files are read, whichever are more bytes."""

    def __init__(self, container: Path | Source, reading: Reading) -> None:
        self._name, self._reading = container.name, reading
        self._members = partial(members, container, reading.options.encoding)
        self._formats: dict[str, CorpusFormat] = {}
        self._hashes: dict[str, int] = {}  # of the plain files' contents
        self._sizes: dict[str, int] = {}
        self._links: dict[str, str] = {}
        self._others: list[str] = []
        self._subject_files: dict[str, list[str]] = {}
        self._held: dict[str, tuple[str, bytes]] = {}
        self._room = _HELD_BYTES
        for member in self._members():
            self._survey(member)
        self._subjects = self._pair_subjects()

    def _survey(self, member: Member) -> None:
        source, path = member.source, member.path
        if member.target is not None:
            self._links[path] = member.target
            return
        if registry.unread_binary(source):
            self._others.append(path)
            return
        self._sizes[path] = member.size
        is_about = bool(folders.ABOUT.fullmatch(path))
        format = registry.format_of(source, None if is_about else self._reading.options.format)
        if is_about and not (format and source.suffix in format.suffixes):
            self._others.append(path)
        elif format and format is not registry.PLAIN_TEXT:
            self._formats[path] = format
            if format.look_ahead:
                format.look_ahead(source, self._reading)
        else:
            self._hashes[path] = hash(content := source.whole(limits.RECORD_BYTES))
            if self._room > 0:
                self._room -= len(content) + len(source.name)
                self._held[path] = source.name, content
        if source.suffix in _SUBJECT_SUFFIXES and self._reading.options.format is None:
            subjects = lines.subjects_in(source) if member.size <= _SUBJECT_BYTES else None
            if subjects is not None:
                self._subject_files[path] = subjects

    def _pair_subjects(self) -> dict[str, list[str]]:
        """The subjects of each text that has a file of them beside it. Such files are no documents."""
        by_name = {path.lower(): path for path in self._subject_files}
        subjects: dict[str, list[str]] = {}
        paired = set()
        for text in (path for path in self._hashes if by_name and path.lower().endswith(".txt")):
            for suffix in _SUBJECT_SUFFIXES:
                if beside := by_name.get(text.lower().removesuffix(".txt") + suffix):
                    subjects.setdefault(text, self._subject_files[beside])
                    paired.add(beside)
        for path in self._subject_files if subjects else ():
            self._formats.pop(path, None)
            self._hashes.pop(path, None)
            if path not in paired:
                self._others.append(path)
        return subjects

    def documents(self) -> Iterator[Placed]:
        if not (self._formats or self._hashes):
            found = f"only {listing(self._others, 4)}" if self._others else "no files"
            raise InvalidInput(f"{self._name} holds {found}. Documents must be plain text or in tables.")
        if self._formats and self._bytes_of(self._formats) >= self._bytes_of(self._hashes):
            self._leave_out(*self._links, *self._hashes)
            return self._files_of_records()
        dangling = [path for path, target in self._links.items() if target not in self._hashes]
        self._leave_out(*dangling, *self._formats)
        return self._plain_files()

    def _bytes_of(self, paths: Collection[str]) -> int:
        return sum(self._sizes[path] for path in paths)

    def _leave_out(self, *paths: str) -> None:
        for path in (*self._others, *paths):
            note(self._reading.notes, "file left out", path)

    def _files_of_records(self) -> Iterator[Placed]:
        splits = self._reading.splits_of(self._formats)
        for member in self._members():
            if format := self._formats.get(member.path):
                reading = replace(self._reading, partition=_partition(member.path))
                found = read_file(member.source, format, reading)
                several = len(self._formats) > 1
                yield from one_of_several(found, member.path, splits.get(member.path)) if several else found

    def _plain_files(self) -> Iterator[Placed]:
        reading = self._reading
        reading.formats.add("text with subject files" if self._subjects else "text")
        links = {path: target for path, target in self._links.items() if target in self._hashes}
        files = self._hashes | {path: self._hashes[target] for path, target in links.items()}
        plan = folders.plan(
            self._name, sorted(files.items()), reading.notes, reading.options.splits_from_names
        )
        wanted: dict[str, list[folders.Planned]] = {}
        for path, planned in plan.items():
            wanted.setdefault(links.get(path, path), []).append(planned)
        for path, source in self._sources(wanted):
            text = source.text(limits.RECORD_BYTES)
            for planned in wanted.pop(path):
                labels = tuple(self._subjects.get(path, ()) if self._subjects else planned.labels)
                blank = not labels and path in self._subjects
                yield source.name, Document(planned.id, text, labels, planned.split, blank=blank)

    def _sources(self, wanted: Collection[str]) -> Iterator[tuple[str, Source]]:
        for path, (name, content) in self._held.items():
            if path in wanted:
                yield path, Source.holding(name, content, self._reading.options.encoding)
        if wanted:
            yield from ((member.path, member.source) for member in self._members() if member.path in wanted)


def _partition(path: str) -> dict[str, str | None]:
    """The columns that Spark, pandas and others write as folders: ``label=sport/part-0.parquet``."""
    pairs = [folder.split("=", 1) for folder in path.split("/")[:-1] if "=" in folder]
    return {unquote(key): None if value == _NO_PARTITION else unquote(value) for key, value in pairs}

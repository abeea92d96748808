"""The documents of the paths that a user gives: files, folders and archives."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from superconcept.formats.archives import is_archive
from superconcept.formats.corpus import registry
from superconcept.formats.corpus.containers import Container, one_of_several, read_file
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.sources import Source


def documents(paths: list[Path], reading: Reading) -> Iterator[Placed]:
    """All the paths are looked over before any is read, since a later file may revise an earlier one."""
    names = [path.name for path in paths]
    if len(set(names)) < len(names):
        shared = os.path.commonpath([path.absolute().parent for path in paths])
        names = [path.absolute().relative_to(shared).as_posix() for path in paths]
    alone = len(paths) == 1
    readers = [_look_over(path, name, reading, alone) for path, name in zip(paths, names, strict=True)]
    splits = reading.splits_of(names)
    for name, reader in zip(names, readers, strict=True):
        yield from reader() if alone else one_of_several(reader(), name, splits.get(name))


def _look_over(path: Path, name: str, reading: Reading, alone: bool) -> Callable[[], Iterator[Placed]]:
    """Tell what a path holds, and return the function that reads it."""
    if os.path.isdir(path):  # noqa: PTH112, since Path.is_dir raises on an overlong name
        return Container(path.resolve(), reading).documents
    source = Source.at(path, reading.options.encoding)
    source.name = name
    if is_archive(source):
        return Container(source, reading).documents
    format = _format_of(source, reading.options.format, alone)
    if format.look_ahead:
        format.look_ahead(source, reading)
    return partial(read_file, source, format, reading)


def _format_of(source: Source, asked: str | None, alone: bool) -> registry.CorpusFormat:
    """Text in no known format is a table if it is the whole corpus, and otherwise one document."""
    unread = None if asked else registry.unread_binary(source)
    if not unread and (format := registry.format_of(source, asked)):
        return format
    if unread := unread or registry.unread_text(source):
        raise source.error(f"this is {unread.what}, which is not read as a corpus. {unread.advice}")
    if source.head.startswith('{"'):
        return registry.JSON
    return registry.TABLE if alone else registry.PLAIN_TEXT

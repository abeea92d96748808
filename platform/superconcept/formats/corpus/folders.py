"""A file to a document, with its split and category in the names of the folders above it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from superconcept.core.errors import InvalidInput, listing
from superconcept.formats.corpus.splits import split_named, splits_within
from superconcept.formats.sources import Notes, note

ABOUT = re.compile(r"(?:.*/)?(readme|licen[cs]e|copying)(\.\w+)?", re.IGNORECASE)
_COLUMN = re.compile(r"(?<![^/])(?:label|category|class|split)=(?=[^/])", re.IGNORECASE)  # as in label=sport/


@dataclass(slots=True)
class Planned:
    """A document but for its text."""

    id: str
    labels: list[str]
    split: str | None


def plan(name: str, files: Iterable[tuple[str, int]], notes: Notes, with_splits: bool) -> dict[str, Planned]:
    """The documents that files make, given as a path and a hash of the content, by their first path.

    Files with one name, split and content are one document with all their labels. A document's id is
    that name, or its path where different documents share the name.
    """
    contents = dict(files)
    folders = {path.rpartition("/")[0] for path in contents}
    wrapping, places = _layout(name, folders, with_splits)
    if wrapping and list(places.values()) == [(None, "")]:
        note(notes, "only folder, so not taken for a label", next(iter(folders)))
    documents: dict[str, Planned] = {}
    first: dict[tuple[str, str | None, int], str] = {}
    versions: dict[str, int] = {}
    for path, content in contents.items():
        folder, _, file = path.rpartition("/")
        if folder not in places:
            note(notes, "file outside the splits", path)
            continue
        split, label = places[folder]
        if (earlier := first.setdefault((file, split, content), path)) == path:
            documents[path] = Planned(file, [], split)
            versions[file] = versions.get(file, 0) + 1
        if label and label not in documents[earlier].labels:
            documents[earlier].labels.append(label)
    for path, document in documents.items():
        document.labels.sort()
        if versions[document.id] > 1:
            document.id = path.split("/", wrapping)[-1]
    return documents


def _layout(
    name: str, folders: Collection[str], with_splits: bool
) -> tuple[int, dict[str, tuple[str | None, str]]]:
    """How many folders only wrap the rest, and the split and label that each folder stands for."""
    parts = {folder: _COLUMN.sub("", folder).split("/") if folder else [] for folder in folders}
    wrapping = 0
    while len(tops := {p[0] if p else "" for p in parts.values()}) == 1 and "" not in tops:
        if with_splits and split_named(tops.pop()):
            break
        parts, wrapping = {folder: p[1:] for folder, p in parts.items()}, wrapping + 1
    depth = max(map(len, parts.values()), default=0)
    for level in range(depth if with_splits else 0):
        if splits := _splits(name, {p[level] for p in parts.values() if len(p) > level}):
            return wrapping, {
                folder: (splits[p[level]], "/".join(p[:level] + p[level + 1 :]))
                for folder, p in parts.items()
                if len(p) > level
            }
    return wrapping, {folder: (None, "/".join(p)) for folder, p in parts.items()}


def _splits(name: str, folders: set[str]) -> dict[str, str]:
    """The split of each folder of one level, if they are splits. ``train`` beside ``car`` is a category."""
    whole = {folder: split for folder in folders if (split := split_named(folder))}
    splits = splits_within(folders) | whole
    if len(splits) == len(folders):
        return splits
    if len(set(whole.values())) > 1:
        raise InvalidInput(
            f"{name} has the splits {listing(sorted(whole))} beside the folders "
            f"{listing(sorted(folders - set(whole)))}. Move those into a split or out of the corpus."
        )
    return {}

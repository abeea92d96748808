"""Public data sets by name, from ``SUPERCONCEPT_DATA`` or else from their publishers."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from superconcept.core import paths, progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, NotFound, Unavailable, listing
from superconcept.core.options.corpus import CorpusOptions
from superconcept.formats.category_names import OHSUMED, REUTERS
from superconcept.formats.sources import Notes, Source, note

ONTOLOGIES = ("mesh",)
CORPORA = ("ohsumed", "ohsumed-23", "reuters", "reuters-lewis")
_CATEGORY_NAMES = {"ohsumed": OHSUMED, "ohsumed-23": OHSUMED, "reuters": REUTERS, "reuters-lewis": REUTERS}
_TIMEOUT_SECONDS = 30
_SMART_WORDS = 570


@dataclass(frozen=True)
class Publication:
    """``is_sound`` reads a download to its end and says whether it is the file. None has a checksum."""

    file: str
    addresses: tuple[str, ...]  # tried in turn
    terms: str
    is_sound: Callable[[Source], bool]


def _is_archive_of_files(source: Source) -> bool:
    from superconcept.formats.archives import is_archive, members

    return is_archive(source) and sum(1 for _ in members(source, None)) > 0


def _is_mesh(source: Source) -> bool:
    from superconcept.formats.markup import elements, root_name

    is_descriptors = root_name(source) == "DescriptorRecordSet"
    return is_descriptors and sum(1 for _ in elements(source, "DescriptorRecord")) > 0


def _is_word_list(source: Source) -> bool:
    return bool(re.fullmatch(r"(?:[\w'-]++ *+(?:\n++|$))++", source.text()))


def _is_smart_list(source: Source) -> bool:
    """Plain text has no checksum of its own, so only its length shows that it was cut off."""
    return _is_word_list(source) and len(set(source.text().split())) >= _SMART_WORDS


_OHSUMED = Publication(
    "ohsumed-first-20000-docs.tar.gz",
    (
        "https://disi.unitn.it/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
        "https://disi.unitn.eu/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
        "http://disi.unitn.it/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
        "http://disi.unitn.eu/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
    ),
    "OHSUMED is by Hersh, Buckley, Leone and Hickam, in the cut by Joachims and Moschitti. It is for "
    "experiments only, not for clinical or library use: the data is incomplete and out of date.",
    _is_archive_of_files,
)
_REUTERS = Publication(
    "reuters21578.tar.gz",
    (
        "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
        "https://www.daviddlewis.com/resources/testcollections/reuters21578/reuters21578.tar.gz",
        "https://archive.ics.uci.edu/ml/machine-learning-databases/reuters21578-mld/reuters21578.tar.gz",
        "http://www.daviddlewis.com/resources/testcollections/reuters21578/reuters21578.tar.gz",
    ),
    "Reuters-21578, Distribution 1.0, is by Reuters Ltd., Carnegie Group and David D. Lewis. "
    "It is for research only.",
    _is_archive_of_files,
)
PUBLICATIONS = {
    "mesh": Publication(
        "desc2024.xml.gz",
        (
            "https://nlmpubs.nlm.nih.gov/projects/mesh/2024/xmlmesh/desc2024.gz",
            "https://nlmpubs.nlm.nih.gov/projects/mesh/2024/xmlmesh/desc2024.xml",
        ),
        "MeSH 2024 is courtesy of the U.S. National Library of Medicine. It is not the current MeSH.",
        _is_mesh,
    ),
    "ohsumed": _OHSUMED,
    "ohsumed-23": _OHSUMED,
    "reuters": _REUTERS,
    "reuters-lewis": _REUTERS,
    "smart": Publication(
        "english.stop",
        (
            "http://www.ai.mit.edu/projects/jmlr/papers/volume5/lewis04a/a11-smart-stop-list/english.stop",
            "https://jmlr.org/papers/volume5/lewis04a/a11-smart-stop-list/english.stop",
            "http://jmlr.csail.mit.edu/papers/volume5/lewis04a/a11-smart-stop-list/english.stop",
        ),
        "The SMART stop list is by Gerard Salton and Chris Buckley.",
        _is_smart_list,
    ),
}


def files(name: str) -> list[Path]:
    """A data set's files, downloaded if need be."""
    publication = _publication(name, tuple(PUBLICATIONS))
    path = paths.data() / publication.file
    if not path.is_file():
        _download(publication, path)
    return [path]


def terms_of_use(name: str) -> str:
    """The credit and conditions that a data set's users must be shown. Reading it shows them."""
    return _publication(name, tuple(PUBLICATIONS)).terms


def read_named_corpus(name: str, notes: Notes | None = None, **options: Any) -> Iterator[Document]:
    """A named data set's documents. It is read one way only, so any option of ``read_corpus`` is an error."""
    from superconcept.formats.corpus.context import Reading
    from superconcept.formats.corpus.files import documents
    from superconcept.formats.corpus.reading import checked_documents

    require_no_options(name, options)
    progress.say(_publication(name, CORPORA).terms)
    notes = {} if notes is None else notes
    # The notes on the archive's other files would tell the user nothing.
    reading = Reading.start(CorpusOptions(), {}, lewis=name == "reuters-lewis")
    found: Iterator[Document] = (document for _, document in documents(files(name), reading))
    if name == "ohsumed-23":
        found = _with_one_label(found, notes)
    elif name == "reuters":
        found = _in_usual_categories([document for document in found if document.split])
    elif name == "reuters-lewis":
        found = (document for document in found if document.split)
    return checked_documents(name, ((name, document) for document in found), notes)


def require_no_options(name: str, options: Mapping[str, Any]) -> None:
    """Refuse options for reading files, which a named data set would ignore. Nothing is downloaded."""
    if given := CorpusOptions.of(options).given():
        raise InvalidInput(f"{name} is a named data set, not a file.", next(iter(given)), "Leave out {}.")


def category_names(name: str) -> dict[str, str]:
    """What the codes among a named corpus's labels stand for. Empty for any other name."""
    return dict(_CATEGORY_NAMES.get(name, {}))


def stop_words() -> frozenset[str]:
    """The SMART stop list."""
    (path,) = files("smart")
    if not _is_word_list(source := Source.at(path)):
        raise InvalidInput(f"{path} is not a list of words. Delete it, and it will be downloaded again.")
    return frozenset(source.text().split())


def _with_one_label(documents: Iterator[Document], notes: Notes) -> Iterator[Document]:
    for document in documents:
        if len(document.labels) == 1:
            yield document
        else:
            note(notes, "left out for having several labels", document.id)


def _in_usual_categories(documents: list[Document]) -> Iterator[Document]:
    """The usual 90 categories are those with both a training and a test document."""
    train, test = (
        {label for d in documents if d.split == s for label in d.labels} for s in ("train", "test")
    )
    usual = train & test
    for document in documents:
        if labels := tuple(label for label in document.labels if label in usual):
            yield replace(document, labels=labels)


def _publication(name: str, names: tuple[str, ...]) -> Publication:
    if name not in names:
        raise NotFound(f"There is no such data set as {name!r}. Choose from {listing(names)}.")
    return PUBLICATIONS[name]


class _FailedDownload(Exception):
    """Why one address did not give the file."""


def _download(publication: Publication, path: Path) -> None:
    """Try each address, and keep the first download that reads as what it should be."""
    from superconcept.core.outputs import replacing

    failures = []
    for address in publication.addresses:
        host = urlsplit(address).netloc
        try:
            # The readers tell gzip by its content, so the bytes are kept as they come.
            with progress.step(f"Downloading {path.name}"), replacing(path, compress=False) as stream:
                _fetch(address, stream)
                _require_sound(publication, Source.at(stream.name))
            return
        except _FailedDownload as failure:
            failures.append(f"{host}: {failure}")
    raise Unavailable(
        f"{path.name} could not be downloaded ({'; '.join(dict.fromkeys(failures))}). Get it from "
        f"{publication.addresses[0]} and put it at {path}, or set SUPERCONCEPT_DATA to a folder that has it."
    )


def _fetch(address: str, stream: Any) -> None:
    import pooch

    try:
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16)(address, stream, None)
    except OSError as error:
        if not hasattr(error, "response"):  # not the HTTP library's, but the disk's
            raise
        if error.response is not None:
            raise _FailedDownload(f"HTTP status {error.response.status_code}") from error
        raise _FailedDownload("the connection failed or broke off") from error
    stream.flush()


def _require_sound(publication: Publication, source: Source) -> None:
    from superconcept.formats.markup import root_name

    try:
        if publication.is_sound(source):
            return
    except InvalidInput as error:
        raise _FailedDownload("what arrived is damaged") from error
    is_page = (root_name(source) or "").lower() == "html" or source.head.lower().startswith("<!doctype html")
    raise _FailedDownload("a web page came instead" if is_page else "what arrived is not the whole file")

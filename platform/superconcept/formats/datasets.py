"""Public data sets by name, from ``SUPERCONCEPT_DATA`` or else from their publishers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from superconcept.core import paths, progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, SuperconceptError, listing
from superconcept.core.ontology import Ontology
from superconcept.core.options.corpus import CorpusOptions
from superconcept.formats.category_names import OHSUMED, REUTERS
from superconcept.formats.sources import BLOCK, Notes, Source, note

ONTOLOGIES = ("mesh",)
CORPORA = ("ohsumed", "ohsumed-23", "reuters", "reuters-lewis")
_CATEGORY_NAMES = {"ohsumed": OHSUMED, "ohsumed-23": OHSUMED, "reuters": REUTERS, "reuters-lewis": REUTERS}
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Publication:
    file: str
    addresses: tuple[str, ...]  # tried in turn
    terms: str


_OHSUMED = Publication(
    "ohsumed-first-20000-docs.tar.gz",
    (
        "https://disi.unitn.it/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
        "https://disi.unitn.eu/moschitti/corpora/ohsumed-first-20000-docs.tar.gz",
    ),
    "OHSUMED is by Hersh, Buckley, Leone and Hickam, in the cut by Joachims and Moschitti. It is for "
    "experiments only, not for clinical or library use: the data is incomplete and out of date.",
)
_REUTERS = Publication(
    "reuters21578.tar.gz",
    (
        "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
        "https://www.daviddlewis.com/resources/testcollections/reuters21578/reuters21578.tar.gz",
    ),
    "Reuters-21578, Distribution 1.0, is by Reuters Ltd., Carnegie Group and David D. Lewis. "
    "It is for research only.",
)
PUBLICATIONS = {
    "mesh": Publication(
        "desc2024.xml.gz",
        (
            "https://nlmpubs.nlm.nih.gov/projects/mesh/2024/xmlmesh/desc2024.gz",
            "https://nlmpubs.nlm.nih.gov/projects/mesh/2024/xmlmesh/desc2024.xml",
        ),
        "MeSH 2024 is courtesy of the U.S. National Library of Medicine. It is not the current MeSH.",
    ),
    "ohsumed": _OHSUMED,
    "ohsumed-23": _OHSUMED,
    "reuters": _REUTERS,
    "reuters-lewis": _REUTERS,
    "smart": Publication(
        "english.stop",
        ("https://jmlr.org/papers/volume5/lewis04a/a11-smart-stop-list/english.stop",),
        "The SMART stop list is by Gerard Salton and Chris Buckley.",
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


def read_named_ontology(name: str, language: str | None = None) -> Ontology:
    from superconcept.formats.ontology.reading import read_ontology

    progress.say(_publication(name, ONTOLOGIES).terms)
    return read_ontology(files(name)[0], language=language)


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
    return frozenset(Source.at(files("smart")[0]).text().split())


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
        raise SuperconceptError(f"There is no such data set as {name!r}. Choose from {listing(names)}.")
    return PUBLICATIONS[name]


def _download(publication: Publication, path: Path) -> None:
    import pooch

    from superconcept.core.outputs import replacing

    failure: Exception | None = None
    for address in publication.addresses:
        try:
            # The readers tell gzip by its content, so the bytes are kept as they come.
            with progress.step(f"Downloading {path.name}"), replacing(path, compress=False) as stream:
                _fetch(pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16), address, stream)
                _require_data(Source.at(stream.name))
            return
        except SuperconceptError as error:
            failure = failure or error
    raise SuperconceptError(
        f"{path.name} could not be downloaded ({str(failure).rstrip('.')}). Get it from "
        f"{publication.addresses[0]} and put it at {path}, or set SUPERCONCEPT_DATA to a folder that has it."
    ) from failure


def _fetch(downloader: Any, address: str, stream: Any) -> None:
    try:
        downloader(address, stream, None)
    except OSError as error:  # which the HTTP library's errors all are
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise SuperconceptError(f"HTTP status {status}" if status else type(error).__name__) from error
    stream.flush()


def _require_data(source: Source) -> None:
    """Publishers state no checksums, but gzip holds its own, and a web page shows by how it begins."""
    if not source.head or re.match(r"<(!doctype\s+)?html", source.head, re.IGNORECASE):
        raise SuperconceptError("the server sent a web page or nothing")
    try:
        with source.binary() as stream:
            while stream.read(BLOCK):
                pass
    except SuperconceptError as error:
        raise SuperconceptError("what arrived is damaged") from error

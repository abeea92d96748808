"""PubMed's XML. The labels are a citation's MeSH headings, and never part of its text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from superconcept.core.corpus import Document, titled
from superconcept.formats.markup import elements, root_name
from superconcept.formats.sources import Notes, Source, note

_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", "PubmedArticle")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_ENTRY = re.compile(
    rb"<(?:!--.*?-->|(?:MedlineCitation|BookDocument)(?:\s[^>]*)?>\s*(<PMID[^>]*>\s*\d+)"
    rb"|Delete(?:Citation|Document)>(.*?)</Delete)",
    re.DOTALL,
)
_PMID = re.compile(rb"""<PMID(?:[^>]*?Version=["'](\d{1,9}))?[^>]*>\s*(\d{1,18})""")


def is_pubmed(source: Source) -> bool:
    return b"<" in source.magic[:256] and root_name(source) in _ROOTS


class Revisions:
    """Which citation of each PMID stands: the last of its highest version that is not deleted.

    Update files revise and delete what came before them.
    """

    def __init__(self) -> None:
        self._to_come: defaultdict[int, Counter[int]] = defaultdict(Counter)  # by version and PMID
        self._later_versions: defaultdict[int, set[int]] = defaultdict(set)  # by PMID, those above 1

    def count(self, source: Source) -> None:
        """Look ahead through a file, which takes far less than parsing it."""
        comment = b""
        for block in source.blocks(b"</MedlineCitation>"):
            start = (block := comment + block).rfind(b"<!--")
            still_open = start >= 0 and block.find(b"-->", start) < 0
            block, comment = (block[:start], b"<!--") if still_open else (block, b"")
            for citation, deletions in _ENTRY.findall(block):
                for version, pmid in _PMID.findall(citation or deletions):
                    self._expect(int(pmid), int(version or 1), deleted=not citation)

    def _expect(self, pmid: int, version: int, deleted: bool) -> None:
        self._to_come[version][pmid] += 1
        if version > 1 and deleted:
            self._later_versions[pmid].discard(version)
        elif version > 1:
            self._later_versions[pmid].add(version)

    def stands(self, element: Any) -> bool:
        """Whether nothing overrules the citation or the deletion that has this PMID element."""
        pmid, version = _number(_whole(element)), _number(element.get("Version", "1"))
        to_come = self._to_come[version]
        if (left := to_come.pop(pmid, 1) - 1) > 0:
            to_come[pmid] = left
        return not left and all(version >= other for other in self._later_versions.get(pmid, ()))


def _number(text: str) -> int:
    return int(text[:18]) if text.isdecimal() else 1


def read(source: Source, revisions: Revisions, notes: Notes) -> Iterator[Document]:
    for record in elements(source, *_RECORDS, *_DELETIONS):
        if record.tag in _DELETIONS:
            for deleted in record.iterfind("PMID"):
                if revisions.stands(deleted):
                    note(notes, "deleted", _whole(deleted))
        elif record.tag in ("MedlineCitation", "BookDocument"):
            if not (pmid := _whole(element := record.find("PMID"))):
                raise source.error("the citation has no PMID.", record.sourceline)
            if revisions.stands(element):
                yield _document(pmid, record)
            else:
                note(notes, "earlier version", pmid)


def _document(pmid: str, record: Any) -> Document:
    article = record if record.tag == "BookDocument" else next(record.iterchildren("Article"), record)
    title = _whole(next(article.iterchildren("ArticleTitle"), None))
    if title in ("", "[Not Available]."):
        title = _whole(article.find("VernacularTitle")) or _whole(article.find("Book/BookTitle")) or title
    parts = []
    for part in article.iterfind("Abstract/AbstractText"):
        heading = part.get("Label", "UNLABELLED")
        parts.append(_whole(part) if heading in ("UNLABELLED", "") else f"{heading}: {_whole(part)}")
    labels = dict.fromkeys((heading.text or "").strip() for heading in record.iter("DescriptorName"))
    return Document(pmid, titled(title, " ".join(parts)), tuple(filter(None, labels)))


def _whole(element: Any) -> str:
    """An element's text, with that of any markup inside it."""
    if element is None:
        return ""
    text = _with_markup(element) if len(element) else element.text or ""
    return " ".join(text.split()) if "\n" in text else text.strip()


def _with_markup(element: Any) -> str:
    """A superscript is a word of its own (BRAF V600E), unless it is a charge or an isotope (Ca2+, 99mTc)."""
    text = element.text or ""
    for child in element:
        inner, tail = _with_markup(child), child.tail or ""
        if child.tag == "sup":
            is_exponent = text[-1:].isdigit() and inner.lstrip("-\u2212")[:1].isdigit()
            if text[-1:].isalnum() and (is_exponent or any(map(str.isalpha, inner))):
                text += " "
            if inner[:1].isalpha() and tail[:1].isalnum():
                inner += " "
        text += inner + tail
    return text

"""PubMed's XML. The labels are a citation's MeSH headings, and never part of its text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from superconcept.core.corpus import Document, titled
from superconcept.formats.markup import elements
from superconcept.formats.sources import Notes, Source, note

ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", "PubmedArticle")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_ENTRY = re.compile(
    rb"<(?:!--.*?-->|(?:MedlineCitation|BookDocument)(?:\s[^>]*)?>\s*<PMID[^>]*>\s*(\d+)"
    rb"|Delete(?:Citation|Document)>(.*?)</Delete)",
    re.DOTALL,
)


class Revisions:
    """How often each PMID is still to come. Update files revise and delete what came before them."""

    def __init__(self) -> None:
        self._left: Counter[int] = Counter()

    def count(self, source: Source) -> None:
        """Look ahead through a file, which takes far less than parsing it."""
        comment = b""
        for block in source.blocks(b"</MedlineCitation>"):
            start = (block := comment + block).rfind(b"<!--")
            still_open = start >= 0 and block.find(b"-->", start) < 0
            block, comment = (block[:start], b"<!--") if still_open else (block, b"")
            for pmid, deleted in _ENTRY.findall(block):
                self._left.update(map(int, [pmid] if pmid else re.findall(rb">\s*(\d+)\s*<", deleted)))

    def is_last(self, pmid: str) -> bool:
        key = int(pmid) if pmid.isdecimal() else -1
        if (left := self._left.pop(key, 1) - 1) > 0:
            self._left[key] = left
        return not left


def read(source: Source, revisions: Revisions, notes: Notes) -> Iterator[Document]:
    for record in elements(source, *_RECORDS, *_DELETIONS):
        if record.tag in _DELETIONS:
            for deleted in record.iterfind("PMID"):
                if revisions.is_last(pmid := _whole(deleted)):
                    note(notes, "deleted", pmid)
        elif record.tag in ("MedlineCitation", "BookDocument"):
            if not (pmid := _whole(record.find("PMID"))):
                raise source.error("the citation has no PMID.", record.sourceline)
            if revisions.is_last(pmid):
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
    text = "".join(element.itertext()) if len(element) else element.text or ""
    return " ".join(text.split()) if "\n" in text else text.strip()

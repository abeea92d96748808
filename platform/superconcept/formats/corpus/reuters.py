"""Reuters-21578 in its SGML, and the standard splits of it."""

import html
import re
from collections.abc import Iterator

from superconcept.core.corpus import Document, titled
from superconcept.formats.sources import Source

OPENING = re.compile(r"<!DOCTYPE lewis|<REUTERS ")
_END = "</REUTERS>"
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_ENTITY = re.compile(r"&#?\w+;")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")


def read(source: Source, *, lewis: bool = False) -> Iterator[Document]:
    """Every record, with its topics as labels. Those outside ModApte, or ModLewis, have no split."""
    number = 0
    for block in source.blocks(_END.encode()):
        # The distribution predates UTF-8, and has one byte beyond ASCII.
        text = source.decode(block) if source.encoding else block.decode("latin-1")
        *records, rest = text.split(_END)
        for record in records:
            number += 1
            about = dict(_ATTRIBUTE.findall(_between(record, "<REUTERS", ">")))
            if "NEWID" not in about or record.count("<REUTERS") > 1:
                raise source.error(f"record {number} is not one <REUTERS> element with a NEWID.")
            used = about.get("TOPICS") in (("YES", "NO") if lewis else ("YES",))
            split = {"TRAIN": "train", "TEST": "test"}.get(about.get("LEWISSPLIT", "")) if used else None
            topics = re.findall("<D>(.*?)</D>", _between(record, "<TOPICS>", "</TOPICS>"))
            indexed = about.get("TOPICS") in ("YES", "NO")  # the indexers never saw those marked BYPASS
            yield Document(about["NEWID"], _text(record), tuple(dict.fromkeys(topics)), split, indexed)
        if "<REUTERS" in rest:
            raise source.error(f"record {number + 1} is cut short. Get a new copy.")


def _text(record: str) -> str:
    whole = _between(record, "<TEXT", "</TEXT>").partition(">")[2]
    if "<TITLE>" in whole or "<BODY>" in whole:
        return titled(
            _plain(_between(whole, "<TITLE>", "</TITLE>")), _plain(_between(whole, "<BODY>", "</BODY>"))
        )
    return _plain(whole)  # a story that the distribution left unprocessed


def _between(text: str, start: str, end: str) -> str:
    return text.partition(start)[2].partition(end)[0]


def _plain(text: str) -> str:
    return _CONTROLS.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)).strip()

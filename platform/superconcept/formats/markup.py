"""XML, read so that nothing is fetched and no entity expands without bound."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from superconcept.formats.sources import Source

_PROLOGUE = re.compile(r"<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>|\s+", re.DOTALL)
_START_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)(?:\s+[\w:.-]+\s*=|\s*/?>)")
_SAFE = {"resolve_entities": "internal", "no_network": True, "load_dtd": False, "remove_comments": True}


def root_name(source: Source) -> str | None:
    """The root element's name without its prefix, or None if the file does not begin as XML does."""
    # XML itself says that a byte-order mark announces UTF-16.
    marked = source.magic.startswith((b"\xff\xfe", b"\xfe\xff"))
    head, at = source.magic.decode("utf-16", "replace") if marked else source.head, 0
    while skipped := _PROLOGUE.match(head, at):
        at = skipped.end()
    return tag[1] if (tag := _START_TAG.match(head, at)) else None


def elements(source: Source, *tags: str, keep_spaces: bool = True) -> Iterator[Any]:
    """The elements with these tags, one at a time. Each is thrown away when the next is asked for."""
    from lxml import etree

    with _reported(source), source.binary() as stream:
        for _, element in etree.iterparse(
            stream, tag=tags, encoding=source.encoding, remove_blank_text=not keep_spaces, **_SAFE
        ):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def plain_xml(source: Source) -> bytes:
    """The document in UTF-8 with its entities expanded, for parsers that would not bound them."""
    from lxml import etree

    with _reported(source):
        root = etree.fromstring(source.whole(), etree.XMLParser(encoding=source.encoding, **_SAFE))
    return bytes(etree.tostring(root, encoding="utf-8"))


def has_doctype(source: Source) -> bool:
    """Whether the document has a DTD, and so may have entities. Raises unless it is well-formed."""
    from lxml import etree

    with _reported(source), source.binary() as stream:
        parser = etree.XMLParser(target=_DoctypeWatcher(), encoding=source.encoding, **_SAFE)
        return bool(etree.parse(stream, parser))


class _DoctypeWatcher:
    found = False

    def doctype(self, *_: Any) -> None:
        self.found = True

    def close(self) -> bool:
        return self.found


@contextmanager
def _reported(source: Source) -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (line \d+, column \d+|see xml\w+|(try|use) XML_PARSE_HUGE).*", "", error.msg)
        raise source.error(f"the XML cannot be read ({cause.strip()}). Mend it.", error.lineno) from error
    except LookupError as error:
        raise source.error(f"XML cannot be read in the encoding {source.encoding!r}.") from error

"""Files that are given as ontologies by mistake, or in a syntax that is not read, and what each is."""

import re

from superconcept.formats.markup import root_name
from superconcept.formats.sources import Source
from superconcept.formats.unread import binary_format

_EXPORT = "Load the vocabulary as SKOS, OWL, OBO, YAML or a table."
DOCUMENTS = "Load it as a corpus."
_NOT_CONCEPTS = f"these are documents, not concepts. {DOCUMENTS}"
_OTHER_OWL = "this syntax of OWL is not read. Save the ontology as RDF/XML or Turtle."
_JSON_DOCUMENT = (
    r'\A(\[\s*)?\{(?![^{}]*"(name|concepts|@\w+)"\s*:)[^{}]*"(text|abstract|body|content|sentence)"\s*:\s*"'
)

_BY_ROOT = {
    "html": "this is a web page. Download the vocabulary's own file.",
    "PubmedArticleSet": f"this is a file of PubMed citations, not an ontology. {DOCUMENTS}",
    "QualifierRecordSet": "these are MeSH's qualifiers, which are not read. Load desc*.xml and supp*.xml.",
}
_BY_OPENING = {
    r"(?m)^(Prefix|Ontology)(\(|: +[\w-]*:? *<)": _OTHER_OWL,
    r"\A(PMID- |TY  - |FN (Clarivate|Thomson|ISI)|@\w+\s*\{\s*[^\s,<]+,)": (
        f"this is a bibliography, not an ontology. {DOCUMENTS}"
    ),
    r"\A(__label__|\d+\|t\||\.I \d+\s|<!DOCTYPE lewis)": _NOT_CONCEPTS,
    r"\A(?![@#_]|(?i:prefix|base)\s)[^\t\n<]+\t<https?://\S+>": _NOT_CONCEPTS,  # Annif's, not Turtle
    _JSON_DOCUMENT: _NOT_CONCEPTS,
}


def is_rdf_xml(source: Source) -> bool:
    """RDF/XML may have any root. OWL/XML, which is not RDF, declares RDF's namespace too."""
    root = root_name(source)
    return bool(root) and ("rdf:about" if root == "Ontology" else "rdf-syntax-ns#") in source.head


def refuse(source: Source) -> None:
    """Raise if the file is of a known kind that holds no ontology that can be read."""
    if cause := _as_binary(source) or _as_text(source):
        raise source.error(cause)


def _as_binary(source: Source) -> str | None:
    unread = binary_format(source)
    is_packed = source.magic.startswith(b"PK\3\4") or source.magic[257:262] == b"ustar"
    if is_packed and (not unread or source.suffix in (".zip", ".tar", ".tgz")):
        return "this is an archive. Unpack it and load the ontology's own file."
    if source.magic.startswith(b"PAR1\x15"):
        return "this is a Parquet file. Load documents as a corpus, and save concepts as CSV."
    return f"this is {unread.what}, not an ontology that can be read. {_EXPORT}" if unread else None


def _as_text(source: Source) -> str | None:
    root = root_name(source) or ""
    if root == "Ontology" and not is_rdf_xml(source):
        return _OTHER_OWL
    by_opening = (cause for pattern, cause in _BY_OPENING.items() if re.search(pattern, source.head))
    return _BY_ROOT.get(root) or next(by_opening, None)

"""Files that are given as ontologies by mistake, or in a syntax that is not read, and what each is."""

import re

from superconcept.formats.markup import root_name
from superconcept.formats.sources import Source

_EXPORT = "Load the vocabulary as SKOS, OWL, OBO, YAML or a table."
DOCUMENTS = "Load it as a corpus."
_OTHER_OWL = "this syntax of OWL is not read. Save the ontology as RDF/XML or Turtle."
_JSON_DOCUMENT = (
    r'\A(\[\s*)?\{(?![^{}]*"(name|concepts|@\w+)"\s*:)[^{}]*"(text|abstract|body|content|sentence)"\s*:\s*"'
)

_BY_BYTES = {
    rb"%PDF-": f"this is a PDF, not an ontology. {_EXPORT}",
    rb"(?s)PK\x03\x04.*word/|\{\\rtf|\xd0\xcf\x11\xe0": f"this is an office document. {_EXPORT}",
    rb"(?s)PK\x03\x04|.{257}ustar|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": (
        "this is an archive. Unpack it and load the ontology's own file."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"this is an image. {_EXPORT}",
    rb"PAR1\x15": "this is a Parquet file. Load documents as a corpus, and save concepts as CSV.",
}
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
    r"\A(__label__|\d+\|t\||\.I \d+\s|<!DOCTYPE lewis)": f"these are documents, not concepts. {DOCUMENTS}",
    _JSON_DOCUMENT: f"these are documents, not concepts. {DOCUMENTS}",
}


def is_rdf_xml(source: Source) -> bool:
    """RDF/XML may have any root. OWL/XML, which is not RDF, declares RDF's namespace too."""
    root = root_name(source)
    return bool(root) and ("rdf:about" if root == "Ontology" else "rdf-syntax-ns#") in source.head


def refuse(source: Source) -> None:
    """Raise if the file is of a known kind that holds no ontology that can be read."""
    root = root_name(source) or ""
    causes = [cause for pattern, cause in _BY_BYTES.items() if re.match(pattern, source.magic)]
    if root in _BY_ROOT:
        causes.append(_BY_ROOT[root])
    elif root == "Ontology" and not is_rdf_xml(source):
        causes.append(_OTHER_OWL)
    causes += [cause for pattern, cause in _BY_OPENING.items() if re.search(pattern, source.head)]
    if causes:
        raise source.error(causes[0])

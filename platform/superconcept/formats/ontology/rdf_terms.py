"""The RDF vocabularies that ontologies are written in, and which of their properties are read."""

from superconcept.formats.ontology.obo import REPLACED_BY

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://www.geneontology.org/formats/oboInOwl#"
ISO_THESAURUS = "http://purl.org/iso25964/skos-thes#"
DUBLIN_CORE = "http://purl.org/dc/"
OURS = "urn:superconcept:"  # what an export carries beyond SKOS
BLANK = "_:"

# Files often declare the terms of these again, which makes none of them a concept.
VOCABULARIES = (RDF, RDFS, OWL, SKOS, SKOSXL, OBO, ISO_THESAURUS, DUBLIN_CORE)
CLASSES = {OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"}

# In the order in which they supply the name.
LABELS = (
    SKOS + "prefLabel",
    SKOSXL + "prefLabel",
    RDFS + "label",
    SKOS + "altLabel",
    SKOSXL + "altLabel",
    OBO + "hasExactSynonym",
    OBO + "hasSynonym",
    "http://purl.obolibrary.org/obo/IAO_0000118",  # alternative term
    "http://www.ebi.ac.uk/efo/alternative_term",
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P90",  # full synonym
    OBO + "hasNarrowSynonym",
    OBO + "hasRelatedSynonym",
    SKOS + "hiddenLabel",
    SKOSXL + "hiddenLabel",
)
_ISO_KINDS = ("Generic", "Instantial", "Partitive")  # ISO 25964 makes each a sub-property of SKOS's link
BROADER = (SKOS + "broader", *(f"{ISO_THESAURUS}broader{kind}" for kind in _ISO_KINDS))
NARROWER = (SKOS + "narrower", *(f"{ISO_THESAURUS}narrower{kind}" for kind in _ISO_KINDS))
SUCCESSOR = (REPLACED_BY, DUBLIN_CORE + "terms/isReplacedBy")
PREDECESSOR = (OBO + "hasAlternativeId", DUBLIN_CORE + "terms/replaces")

READ = {
    *LABELS,
    *BROADER,
    *NARROWER,
    *SUCCESSOR,
    *PREDECESSOR,
    *(RDF + name for name in ("type", "first", "rest")),
    *(RDFS + name for name in ("subClassOf", "subPropertyOf")),
    *(OWL + name for name in ("equivalentClass", "intersectionOf", "onProperty", "someValuesFrom")),
    *(OWL + name for name in ("deprecated", "imports")),
    *(SKOS + name for name in ("broaderTransitive", "narrowerTransitive", "broadMatch", "narrowMatch")),
    *(OURS + name for name in ("id", "matched", "treeNumber", "options")),
    SKOSXL + "literalForm",
    OBO + "hasBroadSynonym",
    OBO + "shorthand",
}


def is_related(predicate: str) -> bool:
    return predicate == SKOS + "related" or predicate.startswith(OURS + "related:")


def is_annotation(predicate: str) -> bool:
    """Whether a property that is not read is known to be no label and no parent: a definition, a date."""
    return predicate.startswith((*VOCABULARIES, "http://purl.obolibrary.org/obo/"))

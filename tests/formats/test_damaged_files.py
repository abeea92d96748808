"""However a file is damaged, it is read or refused with a message, and nothing else is raised."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.checks import checked
from superconcept.formats.ontology.reading import read_ontology

SKOS = "http://www.w3.org/2004/02/skos/core#"
ONTOLOGIES = {
    "o.yaml": "max_depth: 3\nconcepts:\n- &a {id: a, name: b, related: {c: [d]}}\n- d: [e, *a]\n",
    "o.obo": '[Term]\nid: T:1\nname: a\nsynonym: "b" EXACT []\nis_a: T:2 ! c\n',
    "o.csv": 'id,name,synonyms,broader\n1,a,"b|c",\n2,d,,1\n',
    "o.ttl": f'@prefix s: <{SKOS}> .\n<a> s:prefLabel "a"@en ; s:broader [ a s:Concept ] .',
    "o.jsonld": f'{{"@id": "a:b", "{SKOS}prefLabel": {{"@value": "a", "@language": "en"}}}}',
    "o.graphml": '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="directed">'
    '<node id="a"/><edge source="a" target="b"/></graph></graphml>',
    "d.bin": "*NEWRECORD\nMH = Eye\nMN = A01\nUI = D1\n",
}
CORPORA = {
    "c.csv": "id,text,labels\n1,\"a, b\",['c']\n",
    "c.tsv": 'text\tlabel\n"a"\tb\n',
    "c.json": '{"id": 1, "text": "a", "labels": ["b"]}\n{"id": 2, "text": "c"}',
    "flags.csv": "text,a,b\nx,0,1\ny,1,1\n",
    "vectors.json": '{"text": "a", "label": [0, 1, 1]}\n{"text": "b", "label": [1, 0, 0]}',
    "c.ris": "TY  - JOUR\nTI  - a\nb\nKW  - c\nER  - \n",
    "c.ciw": "PT J\nTI a\n   b\nDE c; d\nER\n",
    "c.bib": '@misc{k, title = {\\\'a \\href{b}{c}}, keywords = "d"}\n',
    "fasttext": "__label__a b\n",
    "medline": "PMID- 1\nTI  - a\n      b\nMH  - c\n",
    "ohsumed": ".I 1\n.U\n7\n.T\na\n",
    "pubtator": "1|t|a\n1|a|b\n",
    "p.xml": "<PubmedArticleSet><MedlineCitation><PMID>1</PMID></MedlineCitation></PubmedArticleSet>",
}
STRAY = st.sampled_from([*'\n\r\t ,;:"[]{}<>&*#-\\\0\ufeff\x85', "", "null", "- "]).map(str.encode) | st.just(
    b"\xff"
)
EDITS = st.lists(st.tuples(st.integers(0, 200), st.integers(0, 4), STRAY), min_size=1, max_size=3)


def damaged(folder, name, content, edits):
    content = bytearray(content.encode())
    for at, length, stray in edits:
        at %= len(content) + 1
        content[at : at + length] = stray
    (path := Path(folder) / name).write_bytes(content)
    return path


@pytest.mark.parametrize("name", ONTOLOGIES)
@given(edits=EDITS)
def test_damaged_ontology_is_sound_or_refused(name, edits):
    with tempfile.TemporaryDirectory() as folder, suppress(SuperconceptError):
        ontology = read_ontology(damaged(folder, name, ONTOLOGIES[name], edits))

        assert checked(ontology) == ontology


@pytest.mark.parametrize("name", CORPORA)
@given(edits=EDITS)
def test_damaged_corpus_is_sound_or_refused(name, edits):
    with tempfile.TemporaryDirectory() as folder, suppress(SuperconceptError):
        documents = list(read_corpus(damaged(folder, name, CORPORA[name], edits)))

        assert all(isinstance(d, Document) and d.id and "\0" not in d.text for d in documents)

"""OBO Graphs and the IPTC's JSON."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept
from superconcept.formats.ontology.checks import checked
from superconcept.formats.ontology.reading import read_ontology

PURL = "http://purl.obolibrary.org/obo/"
ALTERNATIVE = {"pred": "http://www.geneontology.org/formats/oboInOwl#hasAlternativeId", "val": "T:8"}
REPLACED = {"pred": PURL + "IAO_0100001", "val": PURL + "T_2"}
SYNONYMS = [{"pred": "hasExactSynonym", "val": "karyon"}, {"pred": "hasBroadSynonym", "val": "core"}]
GRAPH = {
    "nodes": [
        {"id": PURL + "T_1", "lbl": "organelle"},
        {"id": PURL + "T_2", "lbl": "nucleus", "type": "CLASS", "meta": {"synonyms": SYNONYMS}},
        {"id": PURL + "T_3", "lbl": "cell", "type": "CLASS", "meta": {"basicPropertyValues": [ALTERNATIVE]}},
        {
            "id": PURL + "T_4",
            "type": "CLASS",
            "meta": {"deprecated": True, "basicPropertyValues": [REPLACED]},
        },
        {"id": PURL + "R_1", "lbl": "part of", "type": "PROPERTY"},
        {"id": PURL + "t#slim", "lbl": "a subset"},
    ],
    "edges": [
        {"sub": PURL + "T_2", "pred": "is_a", "obj": PURL + "T_1"},
        {"sub": PURL + "T_2", "pred": PURL + "R_1", "obj": PURL + "T_3"},
    ],
}
TOPICS = {
    "@context": "https://example.org/context.jsonld",
    "conceptSet": [
        {"uri": "http://t/1", "qcode": "t:1", "prefLabel": {"de": "Sport"}, "narrower": ["t:2"]},
        {"uri": "http://t/2", "qcode": "t:2", "prefLabel": {"de": "Rudern"}},
        {"uri": "http://t/3", "prefLabel": {"de": "Segeln"}, "broader": ["http://t/1"]},
        {"uri": "http://t/4", "prefLabel": {"de": "Tauziehen"}, "retired": "2021-09-30"},
    ],
}


def test_obo_graph_gives_its_classes_and_reports_the_other_nodes(ontology):
    loaded = ontology("o.json", json.dumps({"graphs": [GRAPH]}))

    assert [concept.name for concept in loaded.concepts] == ["organelle", "nucleus", "cell"]
    assert loaded.concepts[1] == Concept(
        "T:2", "nucleus", ["nucleus", "karyon"], ["T:1"], [("part of", "T:3")]
    )
    assert loaded.former_ids == {"T:8": ["T:3"], "T:4": ["T:2"]}
    assert loaded.notes == {
        "broad synonym": ["core"],
        "obsolete": ["T:4"],
        "not a class": ["R:1", PURL + "t#slim"],
    }


def test_iptc_scheme_gives_links_from_either_end_in_its_only_language(ontology):
    loaded = ontology("topics.json", json.dumps(TOPICS).replace('"Sport"', '"Sport", "de": "Sport"'))

    assert [(c.name, c.broader) for c in loaded.concepts] == [
        ("Sport", []),
        ("Rudern", ["http://t/1"]),
        ("Segeln", ["http://t/1"]),
    ]
    assert (loaded.language, loaded.notes) == ("de", {"obsolete": ["http://t/4"]})


def places(value):
    """Every container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("whole", [{"graphs": [GRAPH]}, TOPICS], ids=["obo-graphs", "iptc"])
@given(at=st.integers(1, 999), stray=st.sampled_from([None, 7, True, "", "x", [], [[]], [7], {}, {"id": {}}]))
def test_json_with_any_value_out_of_place_is_sound_or_refused(whole, at, stray):
    damaged = json.loads(json.dumps(whole))
    every = list(places(damaged))
    holder, key = every[at % len(every)]
    holder[key] = stray
    with tempfile.TemporaryDirectory() as folder, suppress(SuperconceptError):
        (file := Path(folder) / "o.json").write_text(json.dumps(damaged))
        loaded = read_ontology(file)

        assert checked(loaded) == loaded


@pytest.mark.parametrize(
    ("name", "concepts", "links", "left_out"),
    [
        ("iab-content-3.1.tsv.gz", 704, 667, 0),
        ("iptc-mediatopics-2025-10-09.json.gz", 1_392 - 308, 1_067, 308),
        ("iptc-mediatopics.xlsx", 1_372 - 273, 1_082, 273),
        ("obograph-nucleus.json.gz", 10, 12, 49 - 10),
        ("annif-subjects.csv.gz", 125, 0, 0),
    ],
)
def test_published_vocabulary_has_its_known_counts(data, name, concepts, links, left_out):
    loaded = read_ontology(data(f"formats/{name}"))

    assert (loaded.counts()["concepts"], loaded.counts()["broader"]) == (concepts, links)
    assert sum(len(loaded.notes.get(reason, ())) for reason in ("obsolete", "not a class")) == left_out

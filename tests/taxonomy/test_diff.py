"""What a new release changes, without a server."""

import gzip
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from oracle import distances, hierarchy_of, ontology_of
from superconcept.core.ontology import Concept, Ontology
from superconcept.features.weighting import link_matrix
from superconcept.formats.ontology.reading import read_ontology
from superconcept.taxonomy.diff import changes_between
from superconcept.taxonomy.diff_effects import Effects, Release


def test_each_kind_of_change_has_a_row_of_its_own():
    old = [
        Concept("1", "fish", ["fish"]),
        Concept("2", "worm", ["worm"]),
        Concept("3", "eel", ["eel", "grig"], ["2"]),
        Concept("4", "elver", ["elver"]),
        Concept("5", "kraken", ["kraken"]),
    ]
    new = [
        *old[:2],
        Concept("3", "true eel", ["true eel", "elver"], ["1"]),
        Concept("6", "cod", ["cod"], ["1"]),
    ]

    assert changes_between(Ontology(old), Ontology(new, former_ids={"4": ["3"], "5": []})) == [
        ("6", "cod", "added", "under fish (1)"),
        ("5", "kraken", "removed", "obsolete"),
        ("4", "elver", "replaced", "by true eel (3)"),
        ("3", "true eel", "renamed", "was eel"),
        ("3", "true eel", "moved", "now under fish (1), and no longer under worm (2)"),
        ("3", "true eel", "synonyms", "gained elver, and lost grig"),
    ]


def test_order_of_concepts_links_and_synonyms_is_no_change():
    old = Ontology([Concept("a", "a", ["a", "x", "y"], ["b", "c"]), Concept("b", "b"), Concept("c", "c")])
    new = Ontology([*old.concepts[:0:-1], Concept("a", "a", ["a", "y", "x"], ["c", "b"])])

    assert changes_between(old, new) == []


IDS = st.sampled_from("abcdef")
RELEASES = st.dictionaries(IDS, st.lists(IDS, max_size=2, unique=True), min_size=1).map(ontology_of)


@given(RELEASES, RELEASES, st.lists(st.lists(IDS, max_size=3), min_size=1, max_size=4))
def test_documents_are_the_cells_that_differ_when_counted_one_by_one(old, new, documents):
    def release(ontology):
        ids = [concept.id for concept in ontology.concepts]
        mentions = csr_array(np.array([[words.count(id) for id in ids] for words in documents]))
        return Release(ids, mentions, link_matrix(hierarchy_of(ontology), 50))

    def count(ontology, words, concept):
        return sum((word, concept) in distances(ontology) for word in words)

    cells = [
        (str(number), concept, count(old, words, concept), count(new, words, concept))
        for number, words in enumerate(documents)
        for concept in "abcdef"
    ]
    effects, changes = Effects(release(old), release(new)), changes_between(old, new)

    found = effects.documents([str(n) for n in range(len(documents))], {id: id for id in "abcdef"})

    rows = found[["document", "concept", "before", "after"]].to_numpy().tolist()
    assert sorted(map(tuple, rows)) == [cell for cell in cells if cell[2] != cell[3]]
    assert all(0 <= touched <= found["document"].nunique() for touched in effects.touched(changes))


@pytest.mark.parametrize("kind", ["added", "gone", "renamed", "moved"])
def test_two_releases_of_hpo_differ_as_their_stanzas_do(hpo, kind):
    (old, new), changes = hpo
    shared = old.keys() & new.keys()
    expected, count = {
        "added": (new.keys() - old.keys(), 788),
        "gone": (old.keys() - new.keys(), 35),
        "renamed": ({id for id in shared if old[id][0] != new[id][0]}, 191),
        "moved": ({id for id in shared if old[id][1] != new[id][1]}, 271),
    }[kind]
    kinds = ("removed", "replaced") if kind == "gone" else (kind,)

    assert {change.id for change in changes if change.change in kinds} == expected
    assert len(expected) == count


@pytest.fixture(scope="module")
def hpo(data):
    """Each release's names and parents by id, taken straight from the text, and our changes."""
    files = data("hp-2024-03-06.obo.gz"), data("hp.obo.gz")

    def terms(file):
        stanzas = gzip.decompress(file.read_bytes()).decode().split("\n\n")
        live = [
            stanza for stanza in stanzas if stanza.startswith("[Term]") and "is_obsolete: true" not in stanza
        ]
        return {
            re.search(r"\nid: (\S+)", stanza)[1]: (
                re.search(r"\nname: (.*)", stanza)[1].split(),
                set(re.findall(r"\nis_a: (\S+)", stanza)),
            )
            for stanza in live
        }

    return [terms(file) for file in files], changes_between(*map(read_ontology, files))

import json
import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import HEART, HOSTILE, documents_of, run_as_owner, word
from oracle import distances, ontology_of
from search_queries import expressions, holds, written
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.search_syntax import Term

DOCUMENTS = [
    Document("a", "Chest pain\nAngina with arthritis.", ("heart",), "train"),
    Document("b", "Myocarditis\nMyocarditis in rats. There was no arthritis.", ("heart",), "test"),
    Document("c", "Joints\nArthritis, and more arthritis.", ("joint",), "test"),
    Document("d", "Weather\nRain.", ("other",), "test"),
]


@pytest.fixture
def search(kb):
    kb.load_ontology(ontology_of(HEART, former_ids={"old": ["angina", "myocarditis"], "gone": []}), "o")
    kb.load_corpus(DOCUMENTS, "c")
    return lambda query, **options: kb.search("c", "o", query, **options)


@pytest.mark.parametrize("seed", range(3))
def test_search_equals_brute_force_on_a_random_graph(kb, seed):
    rng = random.Random(seed)
    names, plain = [word(n) for n in range(12)], [word(n) for n in range(100, 103)]
    ontology = ontology_of(
        {name: rng.sample([other for other in names if other != name], rng.randrange(3)) for name in names}
    )
    said = {
        f"d{n}": [(rng.choice(names + plain), rng.random() < 0.3) for _ in range(rng.randrange(5))]
        for n in range(40)
    }
    documents = [
        Document(
            id,
            "Note\n" + " ".join(f"There is {'no' if no else 'some'} {one}." for one, no in words),
            (rng.choice("xy"),),
            rng.choice(["train", "test"]),
        )
        for id, words in said.items()
    ]
    for twin in "", "twin ":
        kb.load_ontology(ontology, twin + "o")
        kb.load_corpus(documents, twin + "c")
    kb.annotate("twin c", "o"), kb.annotate("c", "twin o")
    steps = distances(ontology)

    @settings(max_examples=25)
    @given(
        expressions(st.sampled_from([*map(Term, names), *(Term(one, True) for one in plain + names[:2])])),
        st.sampled_from([0, 1, 2, 50]),
        st.booleans(),
        st.sampled_from([None, "x"]),
        st.sampled_from([None, "test"]),
    )
    def check(expression, depth, negated, category, split):
        def is_hit(document):
            def has(term):
                if term.is_text:
                    return any(one == term.wording for one, _ in said[document.id])
                counted = [one for one, no in said[document.id] if negated or not no]
                return any(steps.get((one, term.wording), 99) <= depth for one in counted)

            passes = category in (None, *document.labels) and split in (None, document.split)
            return passes and holds(expression, has)

        hits = kb.search(
            "c", "o", written(expression), depth=depth, negated=negated, category=category, split=split
        )

        assert sorted(hits["id"]) == sorted(document.id for document in documents if is_hit(document))
        assert hits.attrs["total"] == len(hits)

    check()


def test_more_terms_and_more_mentions_rank_higher(search):
    assert list(search("arthritis")["id"]) == ["c", "a", "b"]
    assert list(search("angina OR arthritis")["id"]) == ["a", "c", "b"]
    assert list(search("myocarditis")["score"]) == [pytest.approx(3 / (3 + 1.2), abs=1e-6)]
    assert list(search("text:arthritis")["score"]) == list(search("arthritis")["score"])


def test_every_page_knows_the_total(search):
    pages = [search("disease", skip=skip, limit=2) for skip in (0, 2, 4)]

    assert [id for page in pages for id in page["id"]] == list(search("disease")["id"])
    assert [page.attrs["total"] for page in (*pages, search("disease", limit=0))] == [3] * 4


def test_snippet_highlights_what_was_wanted(search):
    def highlighted(query, **options):
        (hit,) = search(query, **options).itertuples()
        assert hit.snippet == DOCUMENTS[1].text[hit.start : hit.end]
        return [DOCUMENTS[1].text[start:end] for start, end in hit.highlights]

    assert highlighted("inflammation AND text:RATS") == ["Myocarditis", "Myocarditis", "rats", "arthritis"]
    assert highlighted("inflammation AND text:rats", negated=False) == ["Myocarditis", "Myocarditis", "rats"]
    assert highlighted("text:rats OR NOT arthritis", category="heart") == ["rats"]


def test_words_are_whole_in_any_case_spacing_and_script(kb, search):
    texts = [
        "𝔸 CROHN’S\n disease",
        "Crohn's diseases",
        "ПЕЧЕНЬ",
        "печенье",
        "急性肝炎です",
        "c++ (a.b)",
        "axb",
    ]
    kb.load_corpus(documents_of(*texts), "words")
    found = {
        "crohn's disease": [0],
        "crohn’s dis*": [0, 1],
        "Печень": [2],
        "肝炎": [4],
        "C++ (a.": [5],
        "a.b": [5],
    }

    for wording, numbers in found.items():
        hits = kb.search("words", "o", f'text:"{wording}"')
        assert sorted(hits["id"]) == [f"d{number}" for number in numbers], wording
        assert all(hits["highlights"]), wording


def test_concept_is_named_by_id_tree_number_or_any_wording(kb):
    breast = Concept("D2", "Breast Neoplasms", ["Breast Neoplasms", "Breast Tumor"], tree_numbers=["C04.1"])
    kb.load_ontology(Ontology([Concept("D1", "Neoplasms", ["Neoplasms"], tree_numbers=["C04"]), breast]), "o")
    kb.load_corpus(documents_of("A breast tumor.", "Neoplasms."), "c")

    for name in "D2", "d2", "C04.1", "breast neoplasms", "BREAST TUMOR", '"breast tumours"':
        assert list(kb.search("c", "o", name)["id"]) == ["d0"], name
    assert list(kb.search("c", "o", 'Neoplasms AND NOT "Breast Neoplasms"')["id"]) == ["d1"]


def test_former_id_leads_to_its_successors_and_says_so(search, cli):
    status, printed, messages = cli("search", "c", "old", "-o", "o", "--json")

    assert (status, [hit["id"] for hit in json.loads(printed)["table"]]) == (0, ["b", "a"])
    assert "old has been replaced by" in messages


def test_mistakes_are_refused_with_a_way_out(search):
    for query, options, message in [
        ("artritis", {}, "nearest names are 'arthritis'"),
        ("angina and arthritis", {}, "capitals"),
        ("angina in rats", {}, "text:"),
        ("gone", {}, "obsolete"),
        ("angina", {"category": "lung"}, "heart, joint"),
        ("angina", {"split": "dev"}, "train, validation, test"),
        ("angina", {"limit": -1}, "whole number"),
        ("angina", {"h": 1}, "no option h"),
        ("text:*", {}, "no word"),
    ]:
        with pytest.raises((NotFound, InvalidInput), match=message):
            search(query, **options)


def test_largest_searches_run(search):
    nested = "angina"
    for _ in range(20):
        nested = f"(arthritis AND ({nested} OR text:rats))"

    assert set(search(nested)["id"]) == {"a", "b"}
    assert list(
        search(" OR ".join(f"(angina AND text:{word(n)})" for n in range(249)) + " OR text:rain")["id"]
    ) == ["d"]


def test_printed_search_runs_as_it_stands_with_users_text_only_in_parameters(kb):
    kb.load_ontology(ontology_of({name: ["top"] for name in HOSTILE}), "o")
    kb.load_corpus(documents_of(*HOSTILE), "c")
    bodies = set()
    for number, name in enumerate(HOSTILE):
        query = f"{written(Term(name))} OR {written(Term(name, is_text=True))}"
        header, _, cypher = kb.search_script("c", "o", query).partition("\n")
        (row,) = run_as_owner(kb, f"RETURN {header.removeprefix(':param ').removesuffix(';')} AS parameters")

        assert list(kb.ask(cypher, row["parameters"]).table["id"]) == [f"d{number}"]
        bodies.add(cypher)
    assert len(bodies) == 1


def test_command_shows_prints_and_writes(search, cli, tmp_path):
    command = "search", "c", "arthritis", "-o", "o"

    _, printed, messages = cli(*command, "--no-negated", "--limit", 1)
    assert printed.splitlines() == ["c  0.62  Joints", "    Joints Arthritis, and more arthritis."]
    assert "1 shown of 2" in messages
    assert "Hits: 3." in cli(*command, "--category", "heart", "--category", "joint")[2]
    assert cli(*command, "--print")[1].startswith(":param {")
    for suffix, read in (".csv", pd.read_csv), (".parquet", pd.read_parquet):
        assert cli(*command, "--split", "test", "--output", tmp_path / f"hits{suffix}")[0] == 0
        assert list(read(tmp_path / f"hits{suffix}")["id"]) == ["c", "b"]


def test_thousands_of_hits_come_all_at_once(kb):
    kb.load_ontology(ontology_of({"angina": ["disease"]}), "o")
    kb.load_corpus([Document(str(number), "Angina. " * (1 + number % 3)) for number in range(8_000)], "c")

    hits = kb.search("c", "o", "disease")

    assert len(hits) == 8_000
    assert hits["score"].is_monotonic_decreasing

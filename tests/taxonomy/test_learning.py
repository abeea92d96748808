from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import distances, hierarchy_of, ontology_of
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import SuperconceptError
from superconcept.formats.ontology.checks import checked
from superconcept.taxonomy.learn import learning
from superconcept.taxonomy.learn.collapse import collapse
from superconcept.taxonomy.learn.learning import learn, texts_to_learn_from
from superconcept.taxonomy.learn.outline import Outline, to_ontology
from superconcept.taxonomy.learn.recipes import recipe_for
from superconcept.taxonomy.learn.scoring import score
from superconcept.taxonomy.learn.vocabulary import find_vocabulary
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.syntax.contexts import Contexts
from superconcept.text.tokens import tokenize
from topical_texts import TOPICS, documents, topic_of

TEXTS = [document.text for document in documents()]


def learned(texts=TEXTS, method="topical", contexts=None, language="en", within=None, **options):
    return learn(texts, recipe_for(method, **options), lambda: contexts, language, within)


def terms_of(ontology):
    return {concept.id for concept in ontology.concepts if concept.synonyms}


def annotator_of(ontology):
    return Annotator.build(ontology, hierarchy_of(ontology))


def binary_tree(leaves):
    parents = [[leaves + node // 2] for node in range(2 * leaves - 2)] + [[]]
    return to_ontology(Outline([[f"t{n}"] for n in range(leaves)], list(range(leaves)), parents), "en")


def test_groups_keep_to_one_topic():
    members = {}
    for concept in learned().concepts:
        for group in concept.broader:
            if group.startswith("group:") and topic_of(concept.id):
                members.setdefault(group, []).append(topic_of(concept.id))

    agreeing = sum(max(Counter(topics).values()) for topics in members.values())
    assert agreeing / sum(map(len, members.values())) > 0.85


def test_phrase_lies_under_its_words():
    (reef,) = (concept for concept in learned().concepts if concept.id == "coral reef")

    assert reef.broader[:2] == ["reef", "coral"]


def test_taxonomy_needs_no_repair_and_records_its_texts():
    taxonomy = learned()

    assert checked(taxonomy) == taxonomy
    assert taxonomy.max_depth == 20
    assert taxonomy.provenance.texts == set(map(fingerprint, TEXTS))


def test_seed_fixes_the_taxonomy():
    assert learned(seed=1) == learned(seed=1) != learned(seed=2)


def test_terms_can_be_limited_in_number_or_to_another_ontology():
    reference = annotator_of(ontology_of({"whale": ["animal"], "coral reef": [], "oboe": [], "dodo": []}))

    assert len(terms_of(learned(terms=10))) == 10
    assert terms_of(learned(within=reference)) == {"whale", "coral reef", "oboe"}


def test_spellings_are_one_term_but_an_acronym_is_another():
    texts = ["Tumours and AIDS", "a tumor, an aid", "AIDS or tumor", "the aid"]

    assert sorted(find_vocabulary(tokenize(texts), "en", 10).labels) == [
        ["AIDS"],
        ["aid"],
        ["tumor", "Tumours"],
    ]


def test_other_languages_group_inflections_by_stem():
    labels = find_vocabulary(tokenize(["die Katze", "und Katzen", "der Katze"]), "de", 10).labels

    assert labels == [["Katze", "Katzen"]]


@given(st.lists(st.lists(st.sampled_from(["ox", "Ox", "OX", "the", "elk", "-", ".", "\n", "7", "鯨", "é"]))))
def test_any_texts_give_a_sound_taxonomy_or_a_plain_error(words):
    try:
        taxonomy = learned([" ".join(some) for some in words])
    except SuperconceptError as error:
        assert "more documents" in str(error)
    else:
        assert not checked(taxonomy).notes


def test_test_text_is_left_out_wherever_it_stands():
    given = [Document("1", "Seen"), Document("2", "held out", split="test"), Document("3", "Held  out")]

    assert texts_to_learn_from(given) == ["Seen"]
    assert len(texts_to_learn_from(given, include_test=True)) == 2
    with pytest.raises(SuperconceptError, match="include_test="):
        texts_to_learn_from(given[1:])


def test_order_of_documents_changes_neither_the_texts_nor_a_sample(monkeypatch):
    monkeypatch.setattr(learning, "MOST_CHARACTERS", 1_000)

    assert texts_to_learn_from(documents()) == texts_to_learn_from(documents()[::-1])
    assert len(texts_to_learn_from(documents())) < 10


@pytest.mark.parametrize("method", ["agglomerative", "bisecting"])
def test_papers_methods_join_the_most_frequent_terms_by_their_contexts(method):
    pairs = {("cat", "feed_obj"): 3, ("dog", "feed_obj"): 2, ("car", "drive_obj"): 2, ("van", "drive_obj"): 1}
    shared = {(term, "old"): 1 for term, _ in pairs} | {("yak", "old"): 1}
    contexts = Contexts(Counter(cat=9, dog=8, car=7, van=6, yak=1), Counter(pairs | shared))

    taxonomy = learned(method=method, contexts=contexts, terms=4)

    groups = {
        concept.name: concept.synonyms for concept in taxonomy.concepts if concept.id.startswith("group")
    }
    assert groups == {"[cat, dog]": [], "[car, van]": [], "[cat, dog, car]": []}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "bisec-14000"),
        ({"terms": 1}, "from 2 to"),
        ({"method": "agglomerative", "terms": 20_001}, "from 2 to 20,000"),
        ({"method": "agglomerative", "linkage": "near"}, "average, complete"),
        ({"linkage": "ward"}, "has no linkage"),
        ({"seed": -1}, "0 or more"),
        ({"method": "bisecting", "language": "de"}, "English"),
    ],
)
def test_wrong_option_names_the_right_ones(options, message):
    with pytest.raises(SuperconceptError, match=message):
        learned(**options)


def test_collapsing_a_binary_tree_gives_wide_even_levels():
    collapsed = collapse(binary_tree(64), depth=2, width=4)

    children = Counter(parent for concept in collapsed.concepts for parent in concept.broader or [None])
    assert set(children.values()) == {4}
    assert terms_of(collapsed) == terms_of(binary_tree(64))
    assert max(distances(collapsed).values()) == 2


def test_collapsing_invents_no_superconcept():
    taxonomy = learned()

    assert set(distances(collapse(taxonomy, depth=1))) <= set(distances(taxonomy))


def test_ontology_without_groups_cannot_be_collapsed():
    with pytest.raises(SuperconceptError, match="learned taxonomy"):
        collapse(ontology_of({"cat": ["animal"]}))


def test_score_is_the_share_of_neighbours_that_the_reference_agrees_with():
    taxonomy = binary_tree(4)  # t0 with t1, and t2 with t3
    reference = ontology_of({"t0": ["left"], "t1": ["left"], "t2": ["left"], "t3": ["x"], "x": ["left"]})

    table = score(taxonomy, hierarchy_of(taxonomy), annotator_of(reference), hierarchy_of(reference))

    assert table["score"].tolist() == pytest.approx([1 / 2, 1, (1 / 3 + 1 / 4) / 2])
    assert table["terms"].tolist() == [4, 4, 4]


def test_learned_taxonomy_beats_its_shuffled_control():
    taxonomy, reference = (
        learned(),
        ontology_of({t: [topic] for topic, terms in TOPICS.items() for t in terms}),
    )

    table = score(taxonomy, hierarchy_of(taxonomy), annotator_of(reference), hierarchy_of(reference))

    assert table["score"][0] > 0.8 > 0.4 > table["shuffled"][0]


def test_reference_on_another_subject_is_refused():
    taxonomy, reference = binary_tree(4), ontology_of({"cat": ["animal"]})

    with pytest.raises(SuperconceptError, match="share 0 terms"):
        score(taxonomy, hierarchy_of(taxonomy), annotator_of(reference), hierarchy_of(reference))

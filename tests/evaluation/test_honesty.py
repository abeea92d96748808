"""A verdict says what the data can say, and no more."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import superconcept as sc
from helpers import compared, trained, word, zoo
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.provenance import Provenance
from superconcept.evaluation import measures

LABEL_SETS = st.lists(st.sampled_from(["bird", "fish", "tree", "new"]), max_size=3, unique=True).map(tuple)


def noise(rng, count, low=500, high=900):
    return " ".join(word(rng.randrange(low, high)) for _ in range(count))


def with_negatives():
    """Every sixth document names no species, and is in none of the categories."""
    documents, broader = zoo(240, several=True)
    rng = random.Random(0)
    for number in range(0, len(documents), 6):
        documents[number] = replace(documents[number], text="Note\n" + noise(rng, 4, high=540), labels=())
    return documents, broader


def test_documents_in_no_category_are_trained_on_and_scored():
    documents, broader = with_negatives()

    model, verdict = trained(documents, broader), compared(documents, broader).verdict

    negatives = [d.text for d in documents if d.split == "test" and not d.labels]
    assert model.predict(negatives).count([]) >= 0.8 * len(negatives)
    assert model.predict(["", "zebra"]) == [[], []]
    assert "on 120 test documents" in verdict.sentence


def test_ambiguous_empty_cells_are_refused_until_they_are_settled():
    documents, broader = with_negatives()
    documents = [d if d.labels else replace(d, labelled=False, blank=True) for d in documents]

    with pytest.raises(sc.InvalidInput, match="empty cell") as refusal:
        compared(documents, broader)

    assert refusal.value.option == "empty_labels"
    assert "on 120 test" in compared(documents, broader, empty_labels="none").verdict.sentence
    assert "on 100 test" in compared(documents, broader, empty_labels="unlabelled").verdict.sentence


def rare_birds(rare=("rare",), common=("common",)):
    """One document in twenty names a bird, most of them only once."""
    rng = random.Random(0)
    documents = [
        Document(
            str(n),
            f"{word(rng.randrange(200) + 200 * (n % 20 > 0))} {noise(rng, 5)}",
            common if n % 20 else rare,
            ("train", "test")[n >= 600],
            True,
        )
        for n in range(1200)
    ]
    return documents, {word(n): ["bird" if n < 200 else "tree"] for n in range(400)}


@pytest.mark.parametrize(("common", "majority"), [(("common",), "common"), ((), "none of the categories")])
def test_rare_category_is_judged_by_macro_f1_beside_always_giving_the_common_answer(common, majority):
    verdict = compared(*rare_birds(common=common)).verdict

    assert (verdict.metric, verdict.outcome, verdict.majority, verdict.rare) == (
        "macro-F1",
        "helps",
        majority,
        "rare",
    )
    assert (verdict.majority_accuracy, verdict.majority_score) == pytest.approx((0.95, 0.95 / 1.95))
    assert verdict.screening["average_precision"][1] > 0.95 > 0.5 > verdict.screening["average_precision"][0]
    assert "work saved at 95% recall" in str(verdict)


def test_screening_measures_on_a_ranking_small_enough_to_check():
    truth = np.array([1, 0, 1, 0, 0, 0, 0, 0, 0, 0], bool)

    found = measures.screening(truth, -np.arange(10.0))

    assert found == pytest.approx({"average_precision": (1 + 2 / 3) / 2, "work_saved": 0.7 - 0.05})


def recurring(split):
    rng = random.Random(1)
    originals = [(noise(rng, 12), rng.choice("ab")) for _ in range(80)]
    return [
        Document(f"{n}.{copy}", f"{text} (copy {copy})", (label,), split(n, copy))
        for n, (text, label) in enumerate(originals)
        for copy in range(4)
    ]


WORDS = {word(n): [f"group{n % 5}"] for n in range(500, 900)}


def test_near_copies_share_a_fold():
    verdict = compared(recurring(lambda n, copy: None), WORDS).verdict

    assert max(verdict.baseline, verdict.score) < 0.7


def test_test_documents_that_copy_training_ones_are_left_out_and_the_score_on_all_stands_beside():
    verdict = compared(recurring(lambda n, copy: "test" if n >= 70 or copy == 0 else "train"), WORDS).verdict

    assert "on 40 test documents" in verdict.sentence
    assert verdict.score_on_all == pytest.approx((70 + 40 * verdict.score) / 110)


@pytest.mark.parametrize("several", [False, True])
def test_test_labels_change_nothing_that_is_fitted_or_chosen(several):
    documents, broader = zoo(60, several=several)
    texts = [d.text for d in documents]
    original, model = compared(documents, broader, tune=True), trained(documents, broader)

    @settings(max_examples=5)
    @given(st.lists(LABEL_SETS, min_size=29, max_size=29))
    def check(labels):
        changed = documents[:31] + [
            replace(d, labels=own) for d, own in zip(documents[31:], labels, strict=True)
        ]

        result = compared(changed, broader, tune=True)

        assert result.verdict.configuration == original.verdict.configuration
        assert result.table["validation"].equals(original.table["validation"])
        assert np.array_equal(trained(changed, broader).predict_proba(texts), model.predict_proba(texts))

    check()


def test_second_label_on_one_test_document_changes_only_the_scoring():
    documents, broader = zoo()
    documents[-1] = replace(documents[-1], labels=("bird", "tree"))

    verdict = compared(documents, broader).verdict

    assert (verdict.metric, verdict.score) == ("micro-F1", pytest.approx(120 / 121))


def test_order_of_the_documents_decides_nothing():
    documents, broader = zoo(split=False, several=True)

    first, second = compared(documents, broader), compared(random.Random(0).sample(documents, 120), broader)

    assert first.table.equals(second.table)


def test_test_labels_that_training_lacks_are_refused():
    documents, broader = zoo()

    with pytest.raises(sc.InvalidInput, match=r"No test label occurs in training.*-1"):
        compared([replace(d, labels=("-1",)) if d.split == "test" else d for d in documents], broader)


def test_ontology_that_matches_nothing_gives_the_baselines_score_and_says_so():
    result = compared(zoo()[0], {"zebra": ["horse"]}, tune=True)

    assert set(result.table["score"]) == {result.verdict.baseline}
    assert "nothing matched" in result.verdict.sentence


def test_no_figure_comes_from_documents_whose_labels_shaped_the_ontology():
    documents, broader = zoo(split=False)
    everything = Provenance(labels=frozenset(fingerprint(d.text) for d in documents))

    model = trained(documents, broader, everything)

    assert model.validation is None
    assert "cross-validated" not in str(model)
    with pytest.raises(sc.InvalidInput, match="helped to make the ontology"):
        compared(documents, broader, everything)


def test_top_categories_keeps_the_commonest():
    documents, broader = zoo()
    documents = [d for number, d in enumerate(documents) if d.labels != ("fish",) or number % 2]

    assert set(compared(documents, broader, top_categories=2).categories["category"]) == {"bird", "tree"}


def test_train_fraction_fits_on_a_share():
    assert compared(*zoo(), train_fraction=0.5).curve["documents"].max() == 30


def test_search_gives_a_branch_that_tells_the_labels_a_block_of_its_own():
    rng, (documents, broader) = random.Random(0), zoo(300)
    tools = {word(n): [f"kit{n % 150}"] for n in range(1000, 1300)} | {
        f"kit{n}": ["tool"] for n in range(150)
    }
    crowded = [replace(d, text=f"{d.text} {noise(rng, 25, 1000, 1300)}") for d in documents]
    ontology = broader | tools | {kind: ["life"] for kind in ("bird", "fish", "tree")}
    crowded = [
        replace(
            d,
            text=d.text
            + f" {word(100 * ['bird', 'fish', 'tree'].index(d.labels[0]) + rng.randrange(5))}" * (n % 2),
        )
        for n, d in enumerate(crowded)
    ]

    blocks = compared(crowded, ontology, tune=True).verdict.configuration["blocks"]

    assert ["life"] in [block.get("branches") for block in blocks]


def test_large_training_set_and_many_categories_are_tuned_on_a_sample_and_fitted_whole(monkeypatch):
    monkeypatch.setattr("superconcept.evaluation.validation.TUNING_DOCUMENTS", 30)
    monkeypatch.setattr("superconcept.evaluation.validation.TUNING_CATEGORIES", 2)
    documents, broader = zoo()

    model = trained(documents, broader, tune=True, features="both")

    stems = {column.name for column in model.featurizer.columns}
    assert all(d.text.split()[1] in stems for d in documents if d.split == "train")
    assert model.predict([word(99), word(199), word(299)]) == ["bird", "fish", "tree"]

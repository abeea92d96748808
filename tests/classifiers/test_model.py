import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import LinearSVC

import helpers
import superconcept as sc
from helpers import space_of, word, zoo
from oracle import ontology_of
from superconcept.classifiers.archive import write_archive
from superconcept.core.ontology import Concept, Ontology

BIRD, FISH = word(99), word(199)


def trained(several=False, change=lambda document: document, **options):
    documents, broader = zoo(several=several)
    return helpers.trained(
        [change(d) for d in documents], {**broader, "bird": ["animal"], "fish": ["animal"]}, **options
    )


def rewritten(path, **changes):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    members["model.json"] = json.dumps({**json.loads(members["model.json"]), **changes})
    with zipfile.ZipFile(path, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)


def saved_by_another_annotator(model, path):
    state = model.state()
    state["ontologies"] = [{**own, "version": -1, "annotator": b""} for own in state["ontologies"]]
    write_archive(path, model.kind, state)


def test_predictions_are_strings_or_lists_like_the_training_labels():
    assert trained().predict([BIRD, FISH]) == ["bird", "fish"]
    assert trained(several=True).predict([BIRD, f"{BIRD} {FISH}"]) == [["bird"], ["bird", "fish"]]
    assert trained().predict([]) == []
    with pytest.raises(sc.SuperconceptError, match="list of texts"):
        trained().predict(BIRD)


def test_test_split_is_never_learned_from():
    model = trained(change=lambda d: replace(d, text="zebra", labels=("x", "y")) if d.split == "test" else d)

    assert "zebra" not in [column.name for column in model.featurizer.columns]
    assert model.categories == ["bird", "fish", "tree"]


def test_words_alone_are_kept_when_concepts_do_no_better():
    model = trained(change=lambda d: replace(d, text=d.labels[0] + "ish " + word(int(d.id[1:]))))

    assert model.ontologies == {}
    assert list(model.strongest(1)["name"]) == ["birdish", "fishish", "treeish"]


@pytest.mark.parametrize("classifier", ["svm", "logistic", "ridge", "naive-bayes", "boosting", "kdb"])
@pytest.mark.parametrize("several", [False, True])
def test_saved_model_scores_the_same_and_its_explanation_adds_up(tmp_path, classifier, several):
    model = trained(several, decay=0.7, title_weight=3, depth="all", classifier=classifier)
    text = f"{BIRD}\n{word(500)}, {word(98)} and {FISH}."
    model.save(tmp_path / "model")

    loaded = sc.load_model(tmp_path / "model")
    explanation = loaded.explain(text, loaded.categories)

    assert np.array_equal(loaded.decision_function([text]), model.decision_function([text]))
    sums = explanation.table.groupby("category")["contribution"].sum()
    assert list(sums) == pytest.approx(list(model.decision_function([text])[0]), abs=1e-4)
    assert list(sums) == pytest.approx(list(explanation.scores.values()), abs=1e-4)


def test_explanation_runs_from_the_superconcept_down_to_the_words():
    model = trained(depth=2)

    table = model.explain(f"Saw a {BIRD.upper()}.").table

    assert table.loc[0, ["category", "path", "words", "spans"]].tolist() == [
        "bird",
        ["bird", BIRD],
        [BIRD.upper()],
        [(6, 15)],
    ]
    assert ["animal", "bird", BIRD] in list(table["path"])
    assert list(model.strongest(1)["name"]) == ["bird", "fish", "tree"]


def test_paths_keep_to_tree_numbers():
    numbers = [["A"], ["B"], ["A.1", "B.1.1"], ["B.1"], ["B.1.1.1"]]
    space = space_of(Ontology([Concept(str(n), str(n), tree_numbers=own) for n, own in enumerate(numbers)]))

    assert space.path(4, 1) == [4, 2, 3, 1]


def test_model_of_another_annotator_version_compiles_its_labels_again(tmp_path):
    saved_by_another_annotator(trained(), tmp_path / "model")

    assert sc.load_model(tmp_path / "model").predict([BIRD, FISH]) == ["bird", "fish"]


def test_related_links_still_settle_a_shared_label_once_it_is_compiled_again(tmp_path):
    documents, broader = zoo()
    ontology = ontology_of(broader)
    ontology.concepts += [
        Concept("machine", "crane", ["crane"]),
        Concept("wader", "crane", ["crane"], related=[("lives in", "marsh")]),
        Concept("marsh", "marsh", ["marsh"]),
    ]
    saved_by_another_annotator(helpers.trained(documents, ontology, features="both"), tmp_path / "model")

    (found,) = sc.load_model(tmp_path / "model").spaces["o"].annotator.find(["A marsh crane"])

    assert [mention.concept for mention in found] == ["marsh", "wader"]


def test_unknown_version_and_damage_are_named(tmp_path):
    path = tmp_path / "model"
    trained().save(path)
    rewritten(path, format=9)
    with pytest.raises(sc.SuperconceptError, match=r"version 9.*up to 2"):
        sc.load_model(path)

    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(sc.SuperconceptError, match="not a whole"):
        sc.load_model(path)


def test_any_estimator_predicts_but_is_not_saved(tmp_path):
    model = trained(classifier=LinearSVC())

    assert model.predict([BIRD]) == ["bird"]
    with pytest.raises(sc.SuperconceptError, match="named classifier"):
        model.save(tmp_path / "model")

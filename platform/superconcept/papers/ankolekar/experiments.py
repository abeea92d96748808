"""The experiments of Ankolekar, Seo and Sycara, "Investigating Semantic Knowledge for Text Learning"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from superconcept.classifiers.kdb import KDBClassifier
from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.core.records import Experiment, Run
from superconcept.evaluation.measures import Labels, per_category
from superconcept.evaluation.significance import paired_gain
from superconcept.features.ranking import Columns
from superconcept.features.selection import OntologySelector, alternate
from superconcept.papers.ankolekar.claims import (
    CATEGORIES,
    FEW_POSITIVES,
    FEW_SIZE,
    KDB,
    LINKED_KDB,
    NAIVE,
    SIZES,
    WIDE_SIZE,
    judge_claims,
)
from superconcept.taxonomy.suggest.coverage import METHODS, Bag, curves, ranked_lexicon

PAPER_TABLE_1 = {
    "chi2": "tonnes sugar production mln export prices imports cocoa pct week total buffer "
    "traders report oil",
    "mi": "patterson vengeance eshleman melicias muscles roldan flex flaws nastro maccia demico "
    "kusumaatmadja barros wrangles practised",
    "ontology": "cocoa cocoas chocolate powder powdered crushed butter bean beans agriculture commodity "
    "harvest harvests cake cakes",
}


def ontology_file(category: str) -> Path:
    """The model-written ontology of one of ``CATEGORIES``. Its first concept is the category's own."""
    return Path(__file__).with_name("categories") / f"{category}.yaml"


@dataclass(frozen=True)
class _Task:
    """Telling one category from all other documents."""

    category: str
    words: list[str]
    train: sparse.csr_array
    test: sparse.csr_array
    held: Labels  # which training documents are in the category
    truth: Labels
    ontology_order: Columns
    links: set[tuple[int, int]]  # words of one concept or of two linked ones, the lower column first

    def rankings(self, rows: Any = slice(None)) -> dict[str, Columns]:
        """The order in which each selection takes words, given some of the training documents."""
        train, held = self.train[rows], self.held[rows]
        orders = {method: ranked_lexicon(train, held, method) for method in METHODS}
        combined = alternate(self.ontology_order, orders["chi2"])
        return orders | {"ontology": self.ontology_order, "combined": combined}

    def links_among(self, columns: Columns) -> list[tuple[int, int]]:
        """The ontology's links, as places in ``columns``."""
        place = {column: index for index, column in enumerate(columns.tolist())}
        return sorted((place[a], place[b]) for a, b in self.links if a in place and b in place)

    def attempt(
        self, classifier: str, columns: Columns, rows: Any = slice(None)
    ) -> tuple[KDBClassifier, Labels, dict[str, float]]:
        """The fitted model, its answers for the test documents, and their measures."""
        links = self.links_among(columns) if classifier == LINKED_KDB else None
        model = KDBClassifier(k=0 if classifier == NAIVE else 2, links=links)
        model.fit(self.train[:, columns][rows], self.held[rows])
        joint = model.predict_joint_log_proba(self.test[:, columns])
        odds = joint[:, 1] - joint[:, 0]
        each = per_category(self.truth[:, None], odds[:, None] > 0, odds[:, None])
        measures = {name: float(each[name][0]) for name in ("f1", "precision", "recall", "break_even")}
        measures["balanced_accuracy"] = (measures["recall"] + float(np.mean(odds[~self.truth] <= 0))) / 2
        measures["accuracy"] = 1 - float(each["error"][0])
        return model, odds > 0, measures


def reproduce(
    documents: Sequence[Document],
    ontologies: dict[str, Ontology],
    stop_words: Iterable[str],
    corpus: str,
    repeats: int = 10,
    seed: int = 0,
) -> Experiment:
    """Every table and figure as data, with the paper's claims judged and its future work done.

    ``repeats`` and ``seed`` govern the random draws of few positive examples. A run's predictions list only
    the documents that it put in its category.
    """
    if repeats < 1 or seed < 0:
        raise InvalidInput(f"Got {repeats} repeats and seed {seed}. Give 1 or more, and 0 or more.")
    used = [document for document in documents if document.split]
    tested = np.array([document.split == "test" for document in used])
    test_ids = np.array([document.id for document in used])[tested]
    with progress.step("Counting words"):
        everything = Bag.of([document.text for document in used], stop_words=stop_words)
        known = np.flatnonzero(everything.present[~tested].sum(axis=0))
        present = everything.present[:, known]
        bag = Bag([everything.words[column] for column in known], present[~tested], everything.language)

    runs: list[Run] = []
    parts: dict[str, list[pd.DataFrame]] = {"coverage": [], "dependencies": [], "few_examples": []}
    overview = []
    with progress.step("Classifying categories", len(CATEGORIES)) as advance:
        for category in CATEGORIES:
            held, ontology = np.array([category in d.labels for d in used]), ontologies[category]
            if held[~tested].sum() < max(FEW_POSITIVES) or not held[tested].any():
                raise InvalidInput(
                    f"{corpus} has {held[~tested].sum()} training and {held[tested].sum()} test documents on "
                    f"{category}. The reproduction needs the whole of Reuters-21578."
                )
            order = OntologySelector(ontology, bag.words, ontology.concepts[0].id).fit(bag.present).ranking_
            links = _word_links(bag, ontology)
            task = _Task(
                category, bag.words, bag.present, present[tested], held[~tested], held[tested], order, links
            )
            runs += _runs(task, test_ids)
            parts["coverage"].append(curves(bag, task.held, ontology))
            parts["dependencies"].append(_dependencies(task))
            parts["few_examples"].append(_few_examples(task, repeats, seed))
            overview.append(_overview(task, parts["coverage"][-1]))
            if category == "cocoa":
                table_1 = _table_1(task)
            advance(1)

    tables = {
        "table_1": table_1,
        "categories": pd.DataFrame(overview),
        "classification": pd.DataFrame([run.configuration | run.scores for run in runs]),
    }
    for name, frames in parts.items():
        tables[name] = (
            pd.concat(frames, keys=CATEGORIES, names=["category"]).reset_index(0).reset_index(drop=True)
        )
    tables["claims"] = judge_claims(tables)
    truth = {d.id: [label for label in d.labels if label in CATEGORIES] for d in used if d.split == "test"}
    return Experiment("ankolekar", corpus, runs, _summary(tables, repeats, seed), tables, truth)


def _word_links(bag: Bag, ontology: Ontology) -> set[tuple[int, int]]:
    concepts = ontology.concepts
    columns = dict(zip((c.id for c in concepts), bag.columns_by_concept(ontology), strict=True))
    linked = ((c.id, other) for c in concepts for other in (c.id, *c.broader, *(to for _, to in c.related)))
    pairs = (pair for one, other in linked for pair in product(columns[one], columns[other]))
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def _arcs(task: _Task, model: KDBClassifier, columns: Columns) -> list[tuple[str, str, float]]:
    names = [task.words[column] for column in columns]
    return [
        (name, names[parent], float(strength))
        for name, parents, strengths in zip(names, model.parents_, model.strengths_, strict=True)
        for parent, strength in zip(parents, strengths, strict=True)
    ]


def _runs(task: _Task, test_ids: Any) -> Iterator[Run]:
    """Each run's interval is that of its gain in F1 over chi-square with the same classifier and size."""
    orders = task.rankings()
    for size in (*SIZES, WIDE_SIZE):
        plans = list(product((NAIVE, KDB), METHODS if size == WIDE_SIZE else orders))
        rivals: dict[bool, Labels] = {}
        for classifier, selection in plans + [(LINKED_KDB, "ontology")] * (size != WIDE_SIZE):
            columns = orders[selection][:size]
            model, predicted, measures = task.attempt(classifier, columns)
            rival = rivals.setdefault(classifier == NAIVE, predicted)
            gain = paired_gain(task.truth[:, None], rival[:, None], predicted[:, None])
            yield Run(
                f"{task.category}: {classifier}, {selection}, {size} features",
                {
                    "category": task.category,
                    "classifier": classifier,
                    "selection": selection,
                    "features": size,
                },
                "f1",
                measures["f1"],
                measures | {"gain_low": gain.low, "gain_high": gain.high},
                {str(document): [task.category] for document in test_ids[predicted]},
                _arcs(task, model, columns),
            )


def _dependencies(task: _Task) -> pd.DataFrame:
    """Among the ontology's first words, its own links and those that KDB learns. A pair stands once."""
    columns = task.ontology_order[: min(SIZES)]
    names = [task.words[column] for column in columns]
    links = [(names[a], names[b]) for a, b in task.links_among(columns)]
    arcs = _arcs(task, task.attempt(KDB, columns)[0], columns)
    learned = {frozenset(arc[:2]) for arc in arcs}
    rows = [(a, b, True, (a, b) in links or (b, a) in links, strength) for a, b, strength in arcs]
    rows += [(a, b, False, True, 0.0) for a, b in links if {a, b} not in learned]
    return pd.DataFrame(rows, columns=["word", "parent", "learned", "in_ontology", "strength"])


def _few_examples(task: _Task, repeats: int, seed: int) -> pd.DataFrame:
    """Means over draws that keep a few of the positive training documents and all the negative ones."""
    random, rows = np.random.default_rng(seed), []
    for positives, _ in product(FEW_POSITIVES, range(repeats)):
        kept = ~task.held
        kept[random.choice(np.flatnonzero(task.held), positives, replace=False)] = True
        for (selection, order), classifier in product(task.rankings(kept).items(), (NAIVE, KDB)):
            measures = task.attempt(classifier, order[:FEW_SIZE], kept)[2]
            rows.append({"positives": positives, "classifier": classifier, "selection": selection} | measures)
    draws = pd.DataFrame(rows).groupby(["positives", "classifier", "selection"], sort=False)
    return draws.mean().assign(f1_deviation=draws["f1"].std(ddof=0)).reset_index()


def _overview(task: _Task, coverage: pd.DataFrame) -> dict[str, Any]:
    words = int(coverage["covered"].max())
    halfway = coverage[2 * coverage["covered"] >= words].groupby("method")["rank"].min()
    return {
        "category": task.category,
        "training": int(task.held.sum()),
        "test": int(task.truth.sum()),
        "accuracy_of_no": float(1 - task.truth.mean()),
        "lexicon": int(coverage["rank"].max()),
        "ontology_words": words,
        **{f"half_by_{method}": int(halfway[method]) for method in METHODS},
    }


def _table_1(task: _Task) -> pd.DataFrame:
    orders, table = task.rankings(), {}
    for selection, printed in PAPER_TABLE_1.items():
        theirs = printed.split()
        table[selection] = pd.Series([task.words[column] for column in orders[selection][: len(theirs)]])
        table[f"paper_{selection}"] = pd.Series(theirs)
    return pd.DataFrame(table).rename(index=lambda row: row + 1).reset_index(names="rank")


def _summary(tables: dict[str, pd.DataFrame], repeats: int, seed: int) -> dict[str, Any]:
    held = tables["claims"].groupby("claim")["holds"].mean()
    idle = tables["categories"].set_index("category").loc["cocoa", "accuracy_of_no"]
    return {
        "sentence": f"Of the paper's {len(held)} claims, {(held == 1).sum()} hold on this run, "
        f"{(held == 0).sum()} do not, and {held.between(0, 1, 'neither').sum()} depend on the measure.",
        "notes": [
            "The paper does not say how its accuracy of 68.3% on cocoa was taken, and always answering "
            f'"no" scores {idle:.1%} there. F1 and balanced accuracy stand in its place.',
            "The authors' ontologies were never published. These are model-written by their procedure.",
        ],
        "repeats": repeats,
        "seed": seed,
    }

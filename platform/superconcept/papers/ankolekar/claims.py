"""What Ankolekar, Seo and Sycara claim, each as a test of the reproduction's tables."""

from collections.abc import Iterator

import pandas as pd

CATEGORIES = ("cocoa", "copper", "cotton", "nat-gas")
NAIVE, KDB, LINKED_KDB = "naive Bayes", "KDB", "KDB on ontology links"
SIZES = (20, 30, 40)
WIDE_SIZE = 100  # for the statistical rankings only
FEW_POSITIVES = (5, 10, 20)
FEW_SIZE = 30
MEASURES = {"f1": "F1", "balanced_accuracy": "balanced accuracy"}

ABOUT_200 = 250
COMPARABLE = 0.05

Finding = tuple[str, str, bool, str]  # section, claim, whether it holds, evidence


def judge_claims(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each claim about coverage, and two for each about classification: one for each measure."""
    found = [
        ("rank of the middle word", finding)
        for finding in _on_coverage(tables["categories"].set_index("category"))
    ]
    for measure, name in MEASURES.items():
        found += [
            (name, f) for f in _on_classification(tables["classification"], tables["few_examples"], measure)
        ]
    order = list(dict.fromkeys(claim for _, (_, claim, _, _) in found))
    rows = [(section, claim, name, bool(holds), why) for name, (section, claim, holds, why) in found]
    rows.sort(key=lambda row: order.index(row[1]))
    return pd.DataFrame(rows, columns=["section", "claim", "measure", "holds", "evidence"])


def _each(values: pd.Series, style: str = "") -> str:
    return ", ".join(f"{name} {value:{style}}" for name, value in values.items())


def _on_coverage(categories: pd.DataFrame) -> Iterator[Finding]:
    chi2, mi = categories["half_by_chi2"], categories["half_by_mi"]
    for method, ranks in (("chi-square", chi2.drop("nat-gas")), ("mutual information", mi.drop("nat-gas"))):
        claim = f"Nat-gas apart, the top 200 or so words by {method} hold half of each ontology"
        yield (
            "5.3.1",
            claim,
            (ranks <= ABOUT_200).all(),
            f"{_each(ranks)}; {ABOUT_200} would do",
        )
    ordered = chi2["copper"] < chi2["cotton"] < chi2["cocoa"]
    evidence = f"chi-square: {_each(chi2.sort_values())}"
    yield "5.3.1", "Coverage is best for copper, then cotton, then cocoa", ordered, evidence
    yield "5.3.1", "Coverage is worst for nat-gas", chi2["nat-gas"] > chi2.drop("nat-gas").max(), evidence
    claim = "Chi-square finds ontology words sooner than mutual information"
    yield "6", claim, (chi2 < mi).all(), f"ranks saved: {_each(mi - chi2)}"


def _on_classification(runs: pd.DataFrame, few: pd.DataFrame, measure: str) -> Iterator[Finding]:
    """Unless a claim names a number of features, scores are means over ``SIZES``."""
    score = runs.set_index(["classifier", "selection", "features", "category"])[measure].sort_index()
    mean = runs[runs["features"].isin(SIZES)].pivot_table(measure, "category", ["classifier", "selection"])
    naive, kdb = (mean[classifier][["chi2", "mi", "ontology"]] for classifier in (NAIVE, KDB))

    def lead(table: pd.DataFrame) -> pd.Series:
        return table["ontology"] - table[["chi2", "mi"]].max(axis=1)

    def worst_is_gas(values: pd.Series) -> tuple[bool, str]:
        return values["nat-gas"] < values.drop("nat-gas").min(), _each(values, ".1%")

    ours, theirs = score[NAIVE, "ontology", 40, "cocoa"], score[NAIVE, "chi2", WIDE_SIZE, "cocoa"]
    claim = "On cocoa, naive Bayes does better with 40 ontology words than with 100 by chi-square"
    yield "5.3.2", claim, ours > theirs, f"{ours:.1%} against {theirs:.1%}"
    claim = "With naive Bayes, ontology words beat both statistics in three of the four categories"
    yield "5.3.2", claim, (lead(naive) > 0).sum() >= 3, f"lead in points: {_each(100 * lead(naive), '+.1f')}"
    yield "5.3.2", "With naive Bayes, ontology words do worst on nat-gas", *worst_is_gas(naive["ontology"])

    ours, theirs = kdb.mean(axis=None), naive.mean(axis=None)
    yield (
        "5.3.2",
        "KDB beats naive Bayes",
        ours > theirs,
        f"{ours:.1%} against {theirs:.1%}, over all selections",
    )
    gap = lead(kdb).mean()
    claim = "With KDB, ontology words are comparable to the statistics' but no better"
    evidence = f"mean lead of {100 * gap:+.1f} points; {-100 * COMPARABLE:.0f} to 0 would do"
    yield "5.3.2", claim, -COMPARABLE <= gap <= 0, evidence
    yield "5.3.2", "With KDB, ontology words do worst on nat-gas", *worst_is_gas(kdb["ontology"])

    ours, theirs = kdb["ontology"].mean(), mean[LINKED_KDB]["ontology"].mean()
    claim = "KDB makes better use of statistical than of semantic dependencies"
    yield "6", claim, ours > theirs, f"{ours:.1%} with free parents, {theirs:.1%} on the ontology's links"
    fewest = few[few["positives"] == min(FEW_POSITIVES)]
    scarce, ample = (
        lead(rows.pivot_table(measure, ["category", "classifier"], "selection")).mean()
        for rows in (fewest, runs[(runs["features"] == FEW_SIZE) & (runs["classifier"] != LINKED_KDB)])
    )
    evidence = (
        f"lead of {100 * scarce:+.1f} points with {min(FEW_POSITIVES)} positives, {100 * ample:+.1f} with all"
    )
    yield "6", "Ontology words are of more use when training data are scarce", scarce > ample, evidence

"""The report of a comparison."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept.core.errors import listing
from superconcept.reports import charts
from superconcept.reports.parts import (
    Bullets,
    Card,
    Cards,
    Chart,
    Facts,
    Mark,
    Notice,
    Page,
    Part,
    Passage,
    Section,
    Table,
    warnings_as_notices,
)
from superconcept.reports.wording import capitalised, named, percent, points

if TYPE_CHECKING:
    from superconcept.evaluation.verdict import Comparison, Verdict

MOST_BARS = 30
TONES = {"helps": "good", "hurts": "bad"}
_ANSWERS = {"helps": "Yes", "hurts": "No, it hurts", "no gain": "No gain was shown"}
_METHOD = [
    "Two classifiers learned from the same documents and were tuned alike. One of them also counted the "
    "ontology's concepts, and their superconcepts.",
    "Every choice was made on training documents. Both were then scored on the same other documents.",
    "The interval comes from resampling those documents. The ontology is said to help only if all of it lies "
    "above 0.",
    "The result holds for texts, categories and amounts of labels like these. With many labels an ontology "
    "often adds less.",
    "Only the chosen configuration is judged. The best of the other rows may look better than it is.",
]
_TERMS = (
    "Ontology",
    "Superconcept",
    "Depth",
    "Accuracy",
    "Precision",
    "Recall",
    "F1",
    "Points",
    "95% interval",
)


def comparison_page(result: "Comparison") -> Page:
    verdict = result.verdict
    categories = result.categories.replace({"category": result.names})
    summary: list[Part] = [
        Notice(verdict.sentence, TONES.get(verdict.outcome, "plain")),
        _cards(verdict),
        Bullets(verdict.remarks),
        *warnings_as_notices(verdict.warnings),
    ]
    sections = [
        Section("Why", "", [Facts(dict(reasons(result.table, categories, result.curve))), *_why(result)]),
        Section("Categories", "", _categories(category_gains(categories, "chosen"))),
        _examples(result.examples, result.names),
        Section("Everything that was tried", "", [_configurations(result.table, verdict.metric)]),
        Section("Method and limits", "", [Bullets(_METHOD), _settings(result)]),
        Section("Terms", "", [Facts.glossary(*_TERMS, "Cross-validated")]),
    ]
    ontologies = listing(
        dict.fromkeys(b["ontology"] for b in verdict.configuration["blocks"] if b["ontology"])
    )
    title = f"Does the ontology “{ontologies}” help to classify “{result.corpus}”?"
    lead = (
        f"{_ANSWERS[verdict.outcome]}. A classifier sorts texts into categories. An ontology tells it which "
        "words name which concepts, and which concepts belong under which. It was tried with and without one."
    )
    return Page(title, lead, summary, sections)


def baseline_name(configuration: dict[str, Any]) -> str:
    """What the side without an ontology goes by, such as ``words alone``."""
    titles = list(dict.fromkeys(_title(block) for block in configuration["blocks"] if not block["ontology"]))
    return " and ".join(titles) if len(titles) > 1 else f"{titles[0] if titles else 'words'} alone"


def _title(block: dict[str, Any]) -> str:
    return block.get("title", "words")  # the blocks in a result of release 0.1.0 have none


def category_gains(categories: pd.DataFrame, run: str) -> pd.DataFrame:
    """Each category's F1 without the ontology and in one run, the greatest ``gain`` first."""
    rows = categories.set_index("category")
    baseline, other = (rows[rows["name"] == name] for name in ("words", run))
    frame = pd.DataFrame(
        {"documents": baseline["support"], "F1 without": baseline["f1"], "F1 with": other["f1"]}
    )
    frame["gain"] = frame["F1 with"] - frame["F1 without"]
    return frame.sort_values("gain", ascending=False, kind="stable").reset_index()


def reasons(table: pd.DataFrame, categories: pd.DataFrame, curve: pd.DataFrame) -> list[tuple[str, str]]:
    """What the controls and the curves say, as pairs of a heading and a sentence."""
    gain, found = table.set_index("name")["gain"], []
    at_depth_0 = [
        f"{row.ontology} gives {points(row.gain)}" for row in table[table["depth"] == "0"].itertuples()
    ]
    if at_depth_0:
        found.append(
            ("Synonyms and phrases", f"At depth 0, with no superconcepts, {listing(at_depth_0)} points.")
        )
    if (shuffled := gain.get("chosen, hierarchy shuffled")) is not None:
        real = points(gain["chosen"])
        text = f"The real one gives {real} points, and the same one shuffled {points(shuffled)}."
        found.append(("The hierarchy", text))
    fewest = curve.groupby("name").first()
    change = points(fewest.loc["chosen", "score"] - fewest.loc["words", "score"])
    size = fewest.loc["words", "documents"]
    found.append(("Few examples", f"With {size:,} labelled documents, the change is {change} points."))
    each = category_gains(categories, "chosen")
    text = f"{(each['gain'] > 0).sum():,} gain and {(each['gain'] < 0).sum():,} lose, of {len(each):,}."
    if (best := each.iloc[0])["gain"] > 0:
        text += f" The greatest gain is for {best['category']}: {points(best['gain'])} points of F1."
    return [*found, ("Categories", text)]


def _cards(verdict: "Verdict") -> Cards:
    interval = f"95% interval {points(verdict.gain_low)} to {points(verdict.gain_high)}"
    return Cards(
        [
            Card("Without the ontology", percent(verdict.baseline), verdict.metric),
            Card("With the ontology", percent(verdict.score), verdict.metric),
            Card("Gain", f"{points(verdict.score - verdict.baseline)} points", interval),
        ]
    )


def _why(result: "Comparison") -> list[Part]:
    verdict, without = result.verdict, baseline_name(result.verdict.configuration)
    has_depths = bool(result.table["depth"].notna().any())
    curve = Chart(
        "Learning curve",
        "The same two classifiers, trained on fewer labelled documents.",
        charts.learning_curve(result.curve, verdict.metric, without),
        wide=not has_depths,
    )
    if not has_depths:
        return [curve]
    depth = charts.against_depth(result.table, verdict.baseline, verdict.metric, without)
    return [Chart("Score against depth", "The band is the 95% interval of the gain.", depth), curve]


def _categories(each: pd.DataFrame) -> list[Part]:
    title, ends = "Gain of each category", each
    if len(each) > MOST_BARS:
        title, ends = (
            "The greatest gains and losses",
            pd.concat([each[: MOST_BARS // 2], each[-MOST_BARS // 2 :]]),
        )
    bars = charts.gains(ends.rename(columns={"category": "name"}), "gain in F1, in points")
    formats = {"documents": "{:,.0f}".format, "F1 without": percent, "F1 with": percent, "gain": points}
    return [Chart(title, "", bars, wide=True), Table(each, formats)]


def _examples(examples: pd.DataFrame | None, names: dict[str, str]) -> Section:
    title = "Example documents"
    if examples is None:
        return Section(title, "", [Notice("The documents of this result are no longer stored.", "warning")])
    passages = [
        Passage(
            f"Document {row.id}: the ontology {'put it right' if row.improved else 'made it wrong'}",
            row.text,
            [Mark(*mention) for mention in row.mentions],
            {
                "True": named(row.labels, names),
                "Without the ontology": named(row.baseline, names),
                "With the ontology": named(row.predicted, names),
                "Concepts": listing(dict.fromkeys(name for _, _, name in row.mentions), 12) or "none",
            },
        )
        for row in examples.itertuples()
    ]
    note = (
        "The first few of each kind, however common the kind is. Words that name a concept are highlighted."
    )
    return Section(title, note, passages)


def _configurations(table: pd.DataFrame, metric: str) -> Table:
    headings = {
        "name": "configuration",
        "validation": "on training documents",
        "score": metric,
        "gain": "gain",
        "gain_low": "95% interval from",
        "gain_high": "to",
    }
    shown = table[list(headings)].astype({"validation": float})
    shown.loc[shown["name"] == "words", ["gain", "gain_low", "gain_high"]] = (
        None  # gains are measured from it
    )
    shown = shown.rename(columns=headings)
    formats = dict.fromkeys(["gain", "95% interval from", "to"], points)
    return Table(shown, formats | dict.fromkeys(["on training documents", metric], percent))


def _settings(result: "Comparison") -> Facts:
    settings = dict(result.verdict.configuration)
    features = [
        f"concepts of {block['ontology']} at depth {block['depth']}"
        if block["ontology"] and "depth" in block
        else _title(block)
        for block in settings.pop("blocks")
    ]
    simple = [f"{name} {value}" for name, value in settings.items() if isinstance(value, str | int | float)]
    return Facts(
        {
            "Chosen features": capitalised("; ".join(dict.fromkeys(features))),
            "Chosen settings": ", ".join(simple).replace("_", " "),
            "Experiment": result.id,
        }
    )

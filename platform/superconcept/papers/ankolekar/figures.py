"""The reproduction's figures, drawn from its tables and numbered as in the paper."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text
from matplotlib.ticker import NullLocator, PercentFormatter

from superconcept.papers.ankolekar.claims import CATEGORIES, FEW_SIZE, KDB, LINKED_KDB, MEASURES, NAIVE, SIZES

SELECTIONS: dict[str, dict[str, Any]] = {
    "chi2": {"label": "chi-square", "color": "#0072B2", "linestyle": "--", "marker": "s"},
    "mi": {"label": "mutual information", "color": "#D55E00", "linestyle": ":", "marker": "^"},
    "ontology": {"label": "ontology", "color": "#009E73", "linestyle": "-", "marker": "o"},
    "combined": {"label": "ontology and chi-square", "color": "#CC79A7", "linestyle": "-.", "marker": "D"},
}
GREY = "#777777"


def figures(tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Figure]]:
    """Each figure with a name for its file."""
    for name, figure in _drawn(tables):
        for text in figure.findobj(Text):
            text.set_parse_math(False)
        yield name, figure


def _drawn(tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Figure]]:
    def part(table: str, category: str) -> pd.DataFrame:
        return tables[table][tables[table]["category"] == category]

    for number, category in enumerate(CATEGORIES, 2):
        title = f"Figure {number}. Ontology words in the ranked lexicon of {category}"
        yield f"figure-{number:02}-coverage-{category}", _coverage(part("coverage", category), title)
    for number, category in enumerate(CATEGORIES, 6):
        title = f"Figure {number}. Naive Bayes on {category}"
        yield f"figure-{number:02}-naive-bayes-{category}", _by_size(part("classification", category), title)
    yield "figure-10-dependencies-cocoa", _network(part("dependencies", "cocoa"))
    yield "figure-11-classifiers", _classifiers(tables["classification"])
    yield "few-examples", _few_examples(tables["few_examples"])


def _figure(title: str, width: float, height: float, rows: int = 1, columns: int = 1) -> tuple[Figure, Any]:
    figure = Figure(figsize=(width, height), dpi=130, layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(rows, columns)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#E5E5E5")
        axes.set_axisbelow(True)
    return figure, grid


def _legend(figure: Figure, columns: int) -> None:
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False, handlelength=3)


def _percent(axes: Any, measure: str) -> None:
    axes.set(ylabel=MEASURES[measure], ylim=(-0.02, 1.02) if measure == "f1" else (0.49, 1.01))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _lines(axes: Any, rows: pd.DataFrame, x: str, measure: str) -> None:
    for selection, style in SELECTIONS.items():
        means = rows[rows["selection"] == selection].groupby(x)[measure].mean()
        axes.plot(means.index, means, markersize=5, **style)
    ticks = sorted(set(rows[x]))
    axes.set_xscale("log")
    axes.set_xticks(ticks, map(str, ticks))
    axes.xaxis.set_minor_locator(NullLocator())
    _percent(axes, measure)


def _coverage(rows: pd.DataFrame, title: str) -> Figure:
    figure, axes = _figure(title, 7, 4.4)
    words, lexicon = rows["covered"].max(), rows["rank"].max()
    for method, curve in rows.groupby("method"):
        half = curve.loc[2 * curve["covered"] >= words, "rank"].min()
        style = SELECTIONS[method] | {"marker": "", "label": f"{SELECTIONS[method]['label']}: half by {half}"}
        axes.plot(curve["rank"], curve["covered"], linewidth=2, **style)
    axes.plot([0, lexicon], [0, words], color=GREY, linewidth=0.8, label="random order")
    axes.set(xlabel="rank in the lexicon", ylabel=f"ontology words so far, of {words}")
    axes.set(xlim=(0, lexicon), ylim=(0, None))
    axes.legend(loc="lower right", edgecolor="white", framealpha=1)
    return figure


def _by_size(rows: pd.DataFrame, title: str) -> Figure:
    figure, grid = _figure(title, 9, 4.2, columns=2)
    for axes, measure in zip(grid, MEASURES, strict=True):
        _lines(axes, rows[rows["classifier"] == NAIVE], "features", measure)
        axes.set_xlabel("features")
    _legend(figure, 4)
    return figure


def _network(rows: pd.DataFrame) -> Figure:
    figure, axes = _figure(
        "Figure 10. Cocoa: the ontology's links and the dependencies that KDB learns", 9, 8
    )
    # Around a circle in the ontology's order. The table lacks only the word that has no parent.
    children = rows.loc[rows["learned"], "word"].tolist()
    order = list(dict.fromkeys([*(word for word in rows["parent"] if word not in children), *children]))
    angles = np.pi / 2 - np.linspace(0, 2 * np.pi, len(order), endpoint=False)
    place = dict(zip(order, zip(np.cos(angles), np.sin(angles), strict=True), strict=True))
    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": GREY}
    labels = {word: axes.text(*place[word], word, ha="center", va="center", bbox=box) for word in order}
    colours = {True: SELECTIONS["ontology"]["color"], False: SELECTIONS["mi"]["color"]}
    strongest = rows["strength"].max() or 1.0
    for row in rows.sort_values("strength").itertuples():
        style: dict[str, Any] = {"arrowstyle": "-", "color": GREY, "linestyle": ":", "linewidth": 0.6}
        if row.learned:
            width = 0.5 + 4.5 * (row.strength / strongest) ** 0.5
            style = {"arrowstyle": "-|>", "color": colours[row.in_ontology], "linewidth": width}
        (x1, y1), (x2, y2) = place[row.parent], place[row.word]
        # Each arc bends towards the centre, the more the shorter it is.
        bend = np.sign(y1 * x2 - x1 * y2) * 0.55 * ((1 + x1 * x2 + y1 * y2) / 2) ** 3
        arrow = FancyArrowPatch(
            (x1, y1),
            (x2, y2),
            patchA=labels[row.parent].get_bbox_patch(),
            patchB=labels[row.word].get_bbox_patch(),
            connectionstyle=f"arc3,rad={bend}",
            mutation_scale=14,
            zorder=4,
            **style,
        )
        axes.add_patch(arrow)
    axes.set(xlim=(-1.15, 1.15), ylim=(-1.08, 1.08), aspect="equal")
    axes.set_axis_off()
    handles = [
        Line2D([], [], color=GREY, linestyle=":", label="ontology only"),
        Line2D([], [], color=colours[True], linewidth=2, label="learned, and in the ontology"),
        Line2D([], [], color=colours[False], linewidth=2, label="learned only"),
    ]
    title = "Arrows run from parent to child; thicker means more conditional mutual information."
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False, title=title)
    return figure


def _classifiers(runs: pd.DataFrame) -> Figure:
    sizes = ", ".join(map(str, SIZES))
    figure, grid = _figure(
        f"Figure 11. Naive Bayes and KDB (k = 2), means over {sizes} features", 10, 7, rows=2
    )
    bars = [(classifier, selection) for selection in SELECTIONS for classifier in (NAIVE, KDB)]
    bars.insert(bars.index((KDB, "ontology")) + 1, (LINKED_KDB, "ontology"))
    width = 0.86 / len(bars)
    for axes, measure in zip(grid, MEASURES, strict=True):
        means = runs[runs["features"].isin(SIZES)].pivot_table(
            measure, "category", ["classifier", "selection"]
        )
        for slot, (classifier, selection) in enumerate(bars):
            style = SELECTIONS[selection]
            drawn = axes.bar(
                np.arange(len(means)) + (slot - (len(bars) - 1) / 2) * width,
                means[classifier, selection],
                0.92 * width,
                color=1 - (1 - np.array(to_rgb(style["color"]))) * (0.4 if classifier == NAIVE else 1),
                hatch="///" * (classifier == LINKED_KDB),
                edgecolor="white",
                linewidth=0,
                label=classifier if classifier == LINKED_KDB else f"{classifier}, {style['label']}",
            )
            axes.bar_label(drawn, fmt=lambda value: f"{100 * value:.0f}", fontsize=7, padding=1)
        axes.set_xticks(range(len(means)), means.index)
        _percent(axes, measure)
        axes.set_ylim(0 if measure == "f1" else 0.5, 1.04)
    _legend(figure, 3)
    return figure


def _few_examples(rows: pd.DataFrame) -> Figure:
    title = f"Few positive examples: {FEW_SIZE} features, means over the four categories and all draws"
    figure, grid = _figure(title, 9, 7, rows=2, columns=2)
    for line, classifier in zip(grid, (NAIVE, KDB), strict=True):
        for axes, measure in zip(line, MEASURES, strict=True):
            _lines(axes, rows[rows["classifier"] == classifier], "positives", measure)
            axes.set(xlabel="positive training documents", title=classifier)
    _legend(figure, 4)
    return figure

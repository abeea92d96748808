"""Charts as Vega-Lite specifications that hold their data and their height.

Field names are fixed, so users' text is only ever a value.
"""

import json
from typing import Any

import pandas as pd

Spec = dict[str, Any]

GOOD, BAD, GREY = "#14998f", "#d9622b", "#8a9099"
HEIGHT = 300
_SERIES = [GOOD, "#7b61c9", "#d19a1c", "#3b82c4", "#c2558e", BAD]
_LEGEND = {"orient": "top", "title": None, "labelLimit": 260}
_POINTS = {"type": "quantitative", "axis": {"format": "+.0f", "tickMinStep": 1, "tickCount": 8}}
_NAMES = {"field": "name", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 280}}
_BAR = {"type": "bar", "opacity": 0.75, "height": {"band": 0.7}}
_LINE = {"type": "line", "point": True}


def _chart(frame: pd.DataFrame, height: int = HEIGHT, **spec: Any) -> Spec:
    rows = json.loads(frame.to_json(orient="records"))
    return {"data": {"values": rows}, "height": height, **spec}


def _bars(frame: pd.DataFrame, **spec: Any) -> Spec:
    """Rows of one name would share a bar, so the later ones are numbered."""
    earlier = frame.groupby("name").cumcount()
    names = [
        f"{name} ({count + 1})" if count else name for name, count in zip(frame["name"], earlier, strict=True)
    ]
    return _chart(frame.assign(name=names), 70 + 24 * len(frame), **spec)


def _share(field: str, title: str, least: float = 0.0, most: float = 1.0) -> Spec:
    """An axis in percent that has some room around ``least`` and ``most``, but stays within 0 and 100."""
    room = max(0.08 * (most - least), 0.005)
    domain = [max(0.0, float(least - room)), min(1.0, float(most + room))]
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        "scale": {"domain": domain, "nice": False, "zero": False},
        "axis": {"format": ".1~%", "tickCount": 6},
    }


def _colours(frame: pd.DataFrame, grey: str) -> Spec:
    names = [name for name in dict.fromkeys(frame["series"]) if name != grey]
    colours = [_SERIES[index % len(_SERIES)] for index in range(len(names))]
    scale = {"domain": [*names, grey], "range": [*colours, GREY]}
    return {"field": "series", "type": "nominal", "scale": scale, "legend": _LEGEND}


def _tips(*fields: str, **formats: str) -> list[dict[str, str]]:
    numbers = [{"field": name, "type": "quantitative", "format": shape} for name, shape in formats.items()]
    return [*({"field": name, "type": "nominal"} for name in fields), *numbers]


def against_depth(table: pd.DataFrame, baseline: float, metric: str, without: str = "words alone") -> Spec:
    """Each ontology's line with the interval of its gain, beside the level ``without`` any ontology."""
    rows = table.dropna(subset="depth")
    frame = rows[["depth", "score"]].assign(
        series=rows["ontology"],
        low=(baseline + rows["gain_low"]).clip(0, 1),
        high=(baseline + rows["gain_high"]).clip(0, 1),
    )
    depths = sorted(set(frame["depth"]), key=lambda depth: int(depth) if depth.isdigit() else float("inf"))
    flat = pd.DataFrame({"depth": depths, "score": baseline, "series": without})
    shown = [baseline, *frame["score"], *frame["low"], *frame["high"]]
    y = _share("score", metric, min(shown), max(shown))
    x = {
        "field": "depth",
        "type": "ordinal",
        "title": "depth: steps up the hierarchy",
        "sort": depths,
        "axis": {"labelAngle": 0},
        "scale": {"type": "point", "padding": 0.2},
    }
    line = {"y": y, "tooltip": _tips("series", "depth", score=".1%")}
    band = {"y": y | {"field": "low"}, "y2": {"field": "high"}}
    return _chart(
        pd.concat([frame, flat], ignore_index=True),
        encoding={"x": x, "color": _colours(frame, without)},
        layer=[
            {"mark": _LINE, "encoding": line},
            {"mark": {"type": "area", "opacity": 0.15}, "encoding": band},
        ],
    )


def learning_curve(curve: pd.DataFrame, metric: str, without: str = "words alone") -> Spec:
    """The score of both sides against the number of training documents."""
    series = curve["name"].map({"words": without, "chosen": "with concepts"})
    frame = curve[["documents", "score"]].assign(series=series)
    x = {
        "field": "documents",
        "type": "quantitative",
        "title": "training documents",
        "scale": {"type": "symlog", "nice": False, "zero": False, "padding": 12},
        "axis": {"values": sorted(set(curve["documents"].tolist())), "format": ",d", "grid": False},
    }
    encoding = {
        "x": x,
        "y": _share("score", metric, frame["score"].min(), frame["score"].max()),
        "color": _colours(frame, without),
        "tooltip": _tips("series", documents=",d", score=".1%"),
    }
    return _chart(frame, mark=_LINE, encoding=encoding)


def gains(rows: pd.DataFrame, title: str) -> Spec:
    """A bar for each ``name``'s ``gain``, in points, with a line from any ``gain_low`` to ``gain_high``."""
    frame = (100 * rows.filter(["gain", "gain_low", "gain_high"])).assign(name=rows["name"])
    bar = {
        "x": {"field": "gain", "title": title, **_POINTS},
        "color": {"condition": {"test": "datum.gain < 0", "value": BAD}, "value": GOOD},
        "tooltip": _tips("name", gain="+.1f"),
    }
    layers = [{"mark": _BAR, "encoding": bar}]
    if "gain_low" in frame:
        interval = {"x": {"field": "gain_low", "title": title, **_POINTS}, "x2": {"field": "gain_high"}}
        layers.append({"mark": {"type": "rule", "strokeWidth": 2, "color": GREY}, "encoding": interval})
    return _bars(frame, encoding={"y": _NAMES}, layer=layers)


def shares(rows: pd.DataFrame, column: str, title: str) -> Spec:
    """A bar for each ``name``, as long as its fraction of 1 in ``column``."""
    frame = rows[["name"]].assign(share=rows[column])
    encoding = {"y": _NAMES, "x": _share("share", title), "tooltip": _tips("name", share=".1%")}
    return _bars(frame, mark=_BAR | {"color": GOOD}, encoding=encoding)


def amounts(rows: pd.DataFrame, column: str, title: str) -> Spec:
    """A bar for each ``name``, as long as its number in ``column``, which may be negative."""
    frame = rows[["name"]].assign(amount=rows[column])
    is_whole = rows[column].dtype.kind in "iu"
    axis = {"tickCount": min(6, int(rows[column].max()) or 1) if is_whole else 6}
    encoding = {
        "y": _NAMES,
        "x": {"field": "amount", "type": "quantitative", "title": title, "axis": axis},
        "color": {"condition": {"test": "datum.amount < 0", "value": BAD}, "value": GOOD},
        "tooltip": _tips("name", amount=",.3~f"),
    }
    return _bars(frame, mark=_BAR, encoding=encoding)


def precision_against(curve: pd.DataFrame, column: str, title: str) -> Spec:
    """``precision`` against the share in ``column``, as the ``threshold`` on probabilities falls."""
    frame = curve[["threshold", "precision"]].assign(share=curve[column])
    encoding = {
        "x": _share("share", title),
        "y": _share("precision", "precision", frame["precision"].min()),
        "order": {"field": "threshold", "type": "quantitative", "sort": "descending"},
        "tooltip": _tips(threshold=".3f", precision=".1%", share=".1%"),
    }
    return _chart(frame, mark={"type": "line", "color": GOOD, "point": len(frame) < 10}, encoding=encoding)


def calibration(curve: pd.DataFrame) -> Spec:
    """The share of ``answers`` that were ``right`` at each ``probability``, beside the ideal."""
    frame = curve[["probability", "right", "answers"]].assign(series="this model")
    ideal = pd.DataFrame({"probability": [0, 1], "right": [0, 1], "series": "ideal"})
    encoding = {
        "x": _share("probability", "probability given"),
        "y": _share("right", "share that was right"),
        "color": _colours(frame, "ideal"),
    }
    dots = {
        "size": {"field": "answers", "type": "quantitative", "legend": None, "scale": {"range": [15, 260]}},
        "tooltip": _tips(probability=".1%", right=".1%", answers=",d"),
    }
    layers = [
        {"mark": "line"},
        {"mark": {"type": "circle", "opacity": 1}, "encoding": dots},
    ]
    return _chart(pd.concat([frame, ideal], ignore_index=True), encoding=encoding, layer=layers)


def coverage(curves: pd.DataFrame) -> Spec:
    """How many of the ontology's words have come by each rank, beside a random order."""
    last = curves.iloc[-1]
    step = max(1, last["rank"] // 400)
    thinned = curves[(curves["rank"] % step == 0) | (curves["rank"] == last["rank"])]
    series = thinned["method"].map({"chi2": "chi-square", "mi": "mutual information"})
    frame = thinned[["rank", "covered"]].assign(series=series)
    chance = pd.DataFrame(
        {"rank": [0, last["rank"]], "covered": [0, last["covered"]], "series": "random order"}
    )
    encoding = {
        "x": {"field": "rank", "type": "quantitative", "title": "rank among the category's words"},
        "y": {"field": "covered", "type": "quantitative", "title": "ontology words so far"},
        "color": _colours(frame, "random order"),
    }
    return _chart(pd.concat([frame, chance], ignore_index=True), mark="line", encoding=encoding)

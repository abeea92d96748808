"""Vega-Lite charts. Field names are fixed, so users' text is only ever a value."""

from typing import Any

import pandas as pd
import streamlit as st

from .markup import BAD, GOOD, GREY

_SERIES = [GOOD, "#7b61c9", "#d19a1c", "#3b82c4", "#c2558e", BAD]
_LEGEND = {"orient": "top", "title": None, "labelLimit": 260}
_POINTS = {"type": "quantitative", "axis": {"format": "+.0f", "tickMinStep": 1, "tickCount": 8}}


def _show(frame: pd.DataFrame, height: int, **spec: Any) -> None:
    st.vega_lite_chart(frame, spec, height=height, width="stretch")


def _score(title: str) -> dict[str, Any]:
    axis = {"format": ".1~%", "tickCount": 6}
    return {"field": "score", "type": "quantitative", "title": title, "scale": {"zero": False}, "axis": axis}


def _colours(frame: pd.DataFrame, grey: str | None = None) -> dict[str, Any]:
    names = [name for name in dict.fromkeys(frame["series"]) if name != grey]
    colours = [_SERIES[index % len(_SERIES)] for index in range(len(names))]
    scale = (
        {"domain": [*names, grey], "range": [*colours, GREY]} if grey else {"domain": names, "range": colours}
    )
    return {"field": "series", "type": "nominal", "scale": scale, "legend": _LEGEND}


def _tips(*fields: str, **formats: str) -> list[dict[str, str]]:
    numbers = [{"field": name, "type": "quantitative", "format": shape} for name, shape in formats.items()]
    return [*({"field": name, "type": "nominal"} for name in fields), *numbers]


def against_depth(table: pd.DataFrame, baseline: float, metric: str) -> None:
    """Each ontology's line with the interval of its gain, above the level of words alone."""
    rows = table.dropna(subset="depth")
    frame = rows[["depth", "score"]].assign(
        series=rows["ontology"], low=baseline + rows["gain_low"], high=baseline + rows["gain_high"]
    )
    depths = sorted(set(frame["depth"]), key=lambda depth: int(depth) if depth.isdigit() else float("inf"))
    flat = pd.DataFrame({"depth": depths, "score": baseline, "series": "words alone"})
    x = {"field": "depth", "type": "ordinal", "sort": depths, "axis": {"labelAngle": 0}, "title": "depth h"}
    band = {"y": _score(metric) | {"field": "low"}, "y2": {"field": "high"}}
    line = {"y": _score(metric), "tooltip": _tips("series", "depth", score=".1%")}
    _show(
        pd.concat([frame, flat], ignore_index=True),
        320,
        encoding={
            "x": x | {"scale": {"type": "point", "padding": 0.2}},
            "color": _colours(frame, "words alone"),
        },
        layer=[
            {"mark": {"type": "line", "point": True}, "encoding": line},
            {"mark": {"type": "area", "opacity": 0.15}, "encoding": band},
        ],
    )


def learning_curve(curve: pd.DataFrame, metric: str) -> None:
    series = curve["name"].map({"words": "words alone", "chosen": "with concepts"})
    frame = curve[["documents", "score"]].assign(series=series)
    x = {
        "field": "documents",
        "type": "quantitative",
        "title": "training documents",
        "scale": {"type": "log", "nice": False, "padding": 12},
        "axis": {"values": sorted(set(curve["documents"].tolist())), "format": ",d", "grid": False},
    }
    tips = _tips("series", documents=",d", score=".1%")
    encoding = {"x": x, "y": _score(metric), "color": _colours(frame, "words alone"), "tooltip": tips}
    _show(frame, 320, mark={"type": "line", "point": True}, encoding=encoding)


def gains(rows: pd.DataFrame, title: str) -> None:
    """A bar for each ``name``'s ``gain``, in points, with a line from any ``gain_low`` to ``gain_high``."""
    frame = (100 * rows.filter(["gain", "gain_low", "gain_high"])).assign(name=rows["name"])
    y = {"field": "name", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 280}}
    colour = {"condition": {"test": "datum.gain < 0", "value": BAD}, "value": GOOD}
    bar = {
        "x": {"field": "gain", "title": title, **_POINTS},
        "color": colour,
        "tooltip": _tips("name", gain="+.1f"),
    }
    layers = [{"mark": {"type": "bar", "opacity": 0.75, "height": {"band": 0.7}}, "encoding": bar}]
    if "gain_low" in frame:
        interval = {"x": {"field": "gain_low", "title": title, **_POINTS}, "x2": {"field": "gain_high"}}
        layers.append({"mark": {"type": "rule", "strokeWidth": 2, "color": GREY}, "encoding": interval})
    _show(frame, 70 + 24 * len(frame), encoding={"y": y}, layer=layers)


def coverage(curves: pd.DataFrame) -> None:
    """How many of the ontology's words have come by each rank, beside a random order."""
    last = curves.iloc[-1]
    some = curves[(curves["rank"] % max(1, last["rank"] // 400) == 0) | (curves["rank"] == last["rank"])]
    series = some["method"].map({"chi2": "chi-square", "mi": "mutual information"})
    frame = some[["rank", "covered"]].assign(series=series)
    chance = pd.DataFrame(
        {"rank": [0, last["rank"]], "covered": [0, last["covered"]], "series": "random order"}
    )
    encoding = {
        "x": {"field": "rank", "type": "quantitative", "title": "rank among the category's words"},
        "y": {"field": "covered", "type": "quantitative", "title": "ontology words so far"},
        "color": _colours(frame, "random order"),
    }
    _show(pd.concat([frame, chance], ignore_index=True), 340, mark="line", encoding=encoding)

"""Charts as pictures, drawn without a browser and without any request."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import vl_convert

from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import replacing
from superconcept.reports.charts import Spec
from superconcept.reports.parts import Chart

NARROW, WIDE = 440, 900  # pixels
_FONT = "Helvetica, Arial, sans-serif"
_TEXT = {"labelFontSize": 12, "labelColor": "#444", "titleFontSize": 12, "titleColor": "#444"}
_STYLE = {
    "font": _FONT,
    "view": {"stroke": None},
    "axis": {**_TEXT, "titleFontWeight": "normal", "gridColor": "#e8eaed", "domain": False, "ticks": False},
    "axisX": {"labelPadding": 6},
    "axisY": {"labelPadding": 6},
    "legend": _TEXT,
    "title": {"anchor": "start", "fontSize": 14},
}


def svg_of(chart: Chart) -> str:
    spec = {**chart.spec, "width": WIDE if chart.wide else NARROW, "config": _STYLE}
    spec["autosize"] = {"type": "fit", "contains": "padding"}
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


@dataclass(frozen=True)
class Plot:
    """A result's charts as one picture, which a notebook shows. ``spec`` is its Vega-Lite specification."""

    titles: list[str]
    spec: Spec = field(repr=False)

    @classmethod
    def of(cls, charts: Sequence[Chart]) -> "Plot":
        panels = [{**chart.spec, "title": chart.title, "width": NARROW} for chart in charts]
        apart = {"scale": {"color": "independent", "size": "independent"}}
        return cls([chart.title for chart in charts], {"vconcat": panels, "resolve": apart, "config": _STYLE})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture as ``.svg``, ``.png`` or ``.pdf``."""
        drawers = {
            ".svg": lambda: self._repr_svg_().encode(),
            ".png": lambda: vl_convert.vegalite_to_png(self.spec, scale=2, allowed_base_urls=[]),
            ".pdf": lambda: vl_convert.vegalite_to_pdf(self.spec, allowed_base_urls=[]),
        }
        if (draw := drawers.get(Path(path).suffix.lower())) is None:
            raise InvalidInput(f"The name {path} says no format of a picture. End it in .svg, .png or .pdf.")
        with replacing(path) as stream:
            stream.write(draw())

    def _repr_svg_(self) -> str:
        return vl_convert.vegalite_to_svg(self.spec, allowed_base_urls=[])

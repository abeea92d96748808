"""Pages as HTML. Whatever a template is given is escaped, so users' text stays text."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

import jinja2

from superconcept.reports.charts import BAD, GOOD, GREY
from superconcept.reports.parts import Chart, Page, Part


def document(page: Page) -> str:
    """A whole file, which has no script and refers to nothing outside itself."""
    return _templates().get_template("report.html").render(page=page, release=version("superconcept"))


def fragment(parts: Sequence[Part]) -> str:
    """Some parts with their style, for a notebook's cell."""
    return _templates().get_template("fragment.html").render(parts=parts)


def _svg(chart: Chart) -> str:
    from superconcept.reports.drawing import svg_of  # its library is large, and most cells have no chart

    return svg_of(chart)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(svg=_svg, GOOD=GOOD, BAD=BAD, GREY=GREY)
    return templates

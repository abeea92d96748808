"""What every result can do to show itself. Nothing heavy is imported until it is asked to."""

import os
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import replacing

if TYPE_CHECKING:
    from superconcept.reports.drawing import Plot
    from superconcept.reports.parts import Page


class Reportable(ABC):
    """A result that can write a report, plot its charts and show itself in a notebook."""

    @abstractmethod
    def _page(self) -> "Page": ...

    def to_html(self) -> str:
        """The text of the file that ``report`` writes."""
        from superconcept.reports.rendering import document

        return document(self._page())

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that makes no outside request, for a reader who does not know the product.

        It may quote some of the documents.

        Examples
        --------
        >>> kb.compare("notes", ["nature"]).report("report.html")
        """
        content = self.to_html().encode(errors="backslashreplace")
        with replacing(path) as stream:
            stream.write(content)

    def plot(self) -> "Plot":
        """The report's charts as one picture. A notebook shows it, and its ``save`` writes it."""
        from superconcept.reports.drawing import Plot

        if not (charts := self._page().charts):
            raise InvalidInput("This result has nothing to plot.")
        return Plot.of(charts)

    def _repr_html_(self) -> str:
        from superconcept.reports.rendering import fragment

        return fragment(self._page().summary)

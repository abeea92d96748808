"""Bloehdorn, Cimiano and Hotho, rerun."""

from typing import TYPE_CHECKING

from superconcept.core.lazy import submodules

if TYPE_CHECKING:
    from superconcept.papers.bloehdorn import workflow as workflow

__getattr__ = submodules(__name__)

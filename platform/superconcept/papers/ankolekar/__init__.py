"""Ankolekar, Seo and Sycara, rerun."""

from typing import TYPE_CHECKING

from superconcept.core.lazy import submodules

if TYPE_CHECKING:
    from superconcept.papers.ankolekar import workflow as workflow

__getattr__ = submodules(__name__)

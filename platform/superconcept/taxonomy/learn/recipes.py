"""The ways to learn a taxonomy, and their options."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import InvalidInput, listing
from superconcept.taxonomy.learn.agglomerative import LINKAGES, MOST_ROWS

MOST_TERMS = 100_000

Keep = Callable[[list[str]], NDArray[np.bool_]]  # which of some terms a taxonomy may hold


@dataclass(frozen=True)
class Recipe:
    method: str  # topical, agglomerative or bisecting
    terms: int
    within: str | None = None  # the ontology that every term must be in
    linkage: str = LINKAGES[0]
    seed: int = 0


# The paper's "7000" is what was left of its 10,000 most frequent terms once MeSH had to hold them.
RECIPES = {
    "topical": Recipe("topical", 14_000),
    "agglomerative": Recipe("agglomerative", 7_000),
    "bisecting": Recipe("bisecting", 14_000),
    "agglo-7000": Recipe("agglomerative", 10_000, "mesh"),
    "bisec-7000": Recipe("bisecting", 10_000, "mesh"),
    "bisec-14000": Recipe("bisecting", 14_000),
}


def recipe_for(
    method: str,
    terms: int | None = None,
    within: str | None = None,
    linkage: str | None = None,
    seed: int = 0,
) -> Recipe:
    """A method or one of the paper's configurations, with the options that are given."""
    if method not in RECIPES:
        raise InvalidInput(f"There is no method {method!r}. Choose one of {listing(RECIPES)}.")
    named = RECIPES[method]
    most = MOST_ROWS if named.method == "agglomerative" else MOST_TERMS
    if terms is not None and not (isinstance(terms, int | np.integer) and 2 <= terms <= most):
        raise InvalidInput(f"terms is {terms!r}. For {method}, give a whole number from 2 to {most:,}.")
    if linkage is not None and linkage not in LINKAGES:
        raise InvalidInput(f"There is no linkage {linkage!r}. Choose one of {listing(LINKAGES)}.")
    if linkage is not None and named.method != "agglomerative":
        raise InvalidInput(f"The method {method} has no linkage. Leave it out, or choose agglomerative.")
    if not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InvalidInput(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    options = {"terms": terms, "within": within, "linkage": linkage, "seed": seed}
    return replace(named, **{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]

"""Which documents are worth a person's time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import Scores

# Half of the picks come from this share of the most doubtful documents, or this many if that is fewer.
DOUBTFUL_SHARE, MOST_DOUBTFUL = 0.1, 250
LOW_SCORE_WEIGHT = 0.5  # of fitting no category well, beside 1 for being torn between two


def picking_order(margins: Scores, single: bool) -> NDArray[np.intp]:
    """All the documents, the most useful first. ``margins`` is documents x categories, less the thresholds.

    It is a seeded draw that favours the doubtful. The very most doubtful would be alike, and often freaks.
    """
    if single:
        second, best = np.sort(margins, axis=1)[:, -2:].T
        certainty = best - second + LOW_SCORE_WEIGHT * best
    else:
        certainty = np.abs(margins).min(axis=1)
    ranks = np.argsort(np.argsort(certainty, kind="stable"))
    doubtful = min(DOUBTFUL_SHARE * len(ranks), MOST_DOUBTFUL)
    waits = (ranks + doubtful) ** 2 * np.random.default_rng(0).exponential(size=len(ranks))
    return np.argsort(waits, kind="stable")


def reason(margins: Scores, names: Sequence[str], single: bool) -> str:
    """Why a document with these margins was picked."""
    if not single:
        return f"It may or may not be {names[int(np.abs(margins).argmin())]}."
    second, best = np.argsort(margins, kind="stable")[-2:]
    return f"It could be {names[best]} or {names[second]}."

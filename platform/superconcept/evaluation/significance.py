"""Paired bootstrap intervals over documents."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from superconcept.evaluation.measures import Labels, ratio, tallies

RESAMPLES = 2_000
_CELLS = 4_000_000  # of resampling weights held at a time


@dataclass(frozen=True)
class Gain:
    """A difference in F1, its 95% interval, and the two-sided share of resamples on the far side of 0."""

    value: float
    low: float
    high: float
    p: float


def paired_gain(
    truth: Labels, baseline: Labels, other: Labels, average: str = "micro", seed: int = 0
) -> Gain:
    """The gain of ``other`` in ``"micro"`` or ``"macro"`` F1, on the same resampled documents.

    Micro-F1 is accuracy where each document has one label.
    """
    # Documents with the same tallies are interchangeable, so their order decides nothing.
    if average == "micro":
        keys = np.column_stack([*tallies(truth, baseline, 1), *tallies(truth, other, 1)])
    else:
        keys = np.packbits(np.hstack([truth, baseline, other]), axis=1)
    _, kinds, sizes = np.unique(keys, axis=0, return_index=True, return_counts=True)
    # F1 is averaged over groups of categories: one group of all, or a group for each.
    shape = (len(kinds), 1, -1) if average == "micro" else (len(kinds), -1, 1)
    runs = [tallies(truth[kinds].reshape(shape), side[kinds].reshape(shape), 2) for side in (baseline, other)]
    table = hstack([csr_array(half) for run in runs for half in run], format="csr").astype(np.float64)

    def gains(weights: np.ndarray) -> np.ndarray:
        hits, total, other_hits, other_total = np.split(weights @ table, 4, axis=1)
        return _mean_f1(other_hits, other_total) - _mean_f1(hits, total)

    random, rows = np.random.default_rng(seed), max(1, _CELLS // len(sizes))
    batches = [min(rows, RESAMPLES - done) for done in range(0, RESAMPLES, rows)]
    drawn = np.concatenate([gains(random.multinomial(len(truth), sizes / len(truth), n)) for n in batches])
    p = min(1.0, 2 * (1 + min((drawn <= 0).sum(), (drawn >= 0).sum())) / (RESAMPLES + 1))
    low, high = np.quantile(drawn, 0.025, method="lower"), np.quantile(drawn, 0.975, method="higher")
    return Gain(float(gains(sizes[None])[0]), float(low), float(high), float(p))


def _mean_f1(hits: np.ndarray, total: np.ndarray) -> np.ndarray:
    return ratio(ratio(hits, total).sum(1), (total > 0).sum(1))

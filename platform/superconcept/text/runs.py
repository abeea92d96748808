"""Runs of words that recur: what phrases are mined from."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Runs:
    """The distinct runs of one length, numbered, and where those that occur twice or more start."""

    length: int
    starts: NDArray[np.int64]  # tokens, in text order
    run_at: NDArray[np.int64]  # for each token and one more, the recurring run that starts there, or -1
    sample: NDArray[np.int64]  # each run's first start


def recurring_runs(symbols: NDArray[np.integer], joined: NDArray[np.bool_], longest: int) -> Iterator[Runs]:
    """The runs of each length from 1 to ``longest``.

    ``symbols`` numbers each token's word. ``joined`` says whether a run may go on from the token before,
    and ends with one more entry, False. Only a run whose two shorter ones recur is looked at.
    """
    starts, keys = np.arange(len(symbols)), symbols.astype(np.int64)
    width = int(symbols.max(initial=0)) + 1
    for length in range(1, longest + 1):
        _, firsts, run, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        recurs = counts[run] > 1
        run_at = np.full(len(symbols) + 1, -1)
        run_at[starts[recurs]] = run[recurs]
        yield Runs(length, starts[recurs], run_at, starts[firsts])
        starts = starts[recurs]
        starts = starts[joined[starts + length] & (run_at[starts + 1] >= 0)]
        keys = run_at[starts] * width + symbols[starts + length]

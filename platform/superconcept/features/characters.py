"""Parts of words, which join the inflections and compounds that a stemmer leaves apart."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

LENGTHS = (4, 5)


def grams_of(word: str, lengths: Sequence[int] = LENGTHS) -> list[str]:
    """The word's runs of so many characters, with a space standing for each of its ends."""
    padded = f" {word} "
    return [padded[at : at + length] for length in lengths for at in range(len(padded) - length + 1)]


def gram_matrix(words: Sequence[str], lengths: Sequence[int] = LENGTHS) -> tuple[list[str], csr_array]:
    """The distinct grams, and words x grams. Counts of words times that matrix are counts of grams."""
    column: dict[str, int] = {}
    rows = [[column.setdefault(gram, len(column)) for gram in grams_of(word, lengths)] for word in words]
    columns = np.array([at for row in rows for at in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)]).astype(np.int32)
    return list(column), csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(words), len(column))
    )

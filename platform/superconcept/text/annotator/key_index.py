"""Looking up 64-bit hashes in a sorted array, quickest for those that are not in it."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.kernels import kernel


class KeyIndex(NamedTuple):
    keys: NDArray[np.uint64]  # sorted
    buckets: NDArray[np.int32]  # the first key with each value of the top bits
    bloom: NDArray[np.uint64]  # a Bloom filter of the keys, small enough for the processor's cache
    shift: np.uint64  # what leaves only the top bits


def index_keys(keys: NDArray[np.uint64], spare_bits: int = 0) -> KeyIndex:
    """The index of sorted keys. Each spare bit doubles its size, and makes ``may_hold`` wrong less often."""
    bits = max(len(keys).bit_length(), 4) + spare_bits
    buckets, bloom = np.zeros(2**bits + 1, np.int32), np.zeros(2 ** (bits - 3), np.uint64)
    index = KeyIndex(keys, buckets, bloom, np.uint64(64 - bits))
    _fill(index)
    return index


@njit(cache=True, nogil=True)
def _fill(index: KeyIndex) -> None:
    for key in index.keys:
        index.buckets[(key >> index.shift) + np.uint64(1)] += 1
        index.bloom[key >> index.shift >> np.uint64(3)] |= _signature(key)
    for bucket in range(1, len(index.buckets)):
        index.buckets[bucket] += index.buckets[bucket - 1]


@kernel
def _signature(key: np.uint64) -> np.uint64:
    """The three bits that a key sets in its word of the Bloom filter."""
    one, six_bits = np.uint64(1), np.uint64(63)
    return (
        one << (key >> np.uint64(20) & six_bits)
        | one << (key >> np.uint64(26) & six_bits)
        | one << (key >> np.uint64(32) & six_bits)
    )


@kernel
def may_hold(index: KeyIndex, key: np.uint64) -> bool:
    """False if the key is certainly absent."""
    return not _signature(key) & ~index.bloom[key >> index.shift >> np.uint64(3)]


@kernel
def position_of(index: KeyIndex, key: np.uint64) -> int:
    """Where the key first stands, or -1."""
    bucket = key >> index.shift
    for position in range(index.buckets[bucket], index.buckets[bucket + np.uint64(1)]):
        if index.keys[np.uint64(position)] == key:
            return position
    return -1


@kernel
def search_sorted(keys: np.ndarray, key: np.uint64) -> int:
    """Where a key stands among sorted keys that are too seldom searched to need an index, or -1."""
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if keys[middle] < key else (low, middle)
    return low if low < len(keys) and keys[low] == key else -1

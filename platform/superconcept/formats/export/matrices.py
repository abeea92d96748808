"""Features out, as SciPy's ``.npz`` or as Parquet."""

import json
import os
from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from scipy import sparse

from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import replacing


def write_features(
    path: str | os.PathLike[str], counts: Any, document_ids: Sequence[str], concept_ids: Sequence[str]
) -> None:
    """Save a documents x concepts matrix with the names of its rows and columns.

    ``scipy.sparse.load_npz`` reads the matrix of an ``.npz``, and ``numpy.load`` its ``document_ids`` and
    ``concept_ids``. Parquet has a row of ``document_id``, ``concept_id`` and ``count`` for each count above
    0, and both full lists of ids in its metadata.
    """
    suffix = os.fspath(path).lower().rpartition(".")[2]
    if suffix not in ("npz", "parquet"):
        raise InvalidInput(f"The name {path} says no format. End it in .npz or .parquet.")
    matrix = sparse.csr_array(counts)
    if matrix.shape != (len(document_ids), len(concept_ids)):
        raise ValueError(f"{matrix.shape} counts for {len(document_ids)} x {len(concept_ids)} ids")
    with replacing(path) as stream:
        (_npz if suffix == "npz" else _parquet)(stream, matrix, list(document_ids), list(concept_ids))


def _npz(stream: IO[bytes], matrix: sparse.csr_array, documents: list[str], concepts: list[str]) -> None:
    np.savez_compressed(
        stream,
        format=b"csr",
        shape=matrix.shape,
        data=matrix.data,
        indices=matrix.indices,
        indptr=matrix.indptr,
        _is_array=True,
        document_ids=np.array(documents, dtype=str),
        concept_ids=np.array(concepts, dtype=str),
    )


def _parquet(stream: IO[bytes], matrix: sparse.csr_array, documents: list[str], concepts: list[str]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    cells = matrix.tocoo()
    kept = cells.data != 0
    columns = {
        "document_id": pa.array(documents, pa.large_string()).take(cells.row[kept]),
        "concept_id": pa.array(concepts, pa.large_string()).take(cells.col[kept]),
        "count": cells.data[kept],
    }
    names = {"document_ids": json.dumps(documents), "concept_ids": json.dumps(concepts)}
    pq.write_table(pa.table(columns, metadata=names), stream)

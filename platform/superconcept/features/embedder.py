"""Sentence embeddings from an ONNX model."""

import hashlib
import math
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core.corpus import title_length
from superconcept.core.errors import InvalidInput
from superconcept.features import embedder_files as files

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# Tokens read at once, unless the model's limit is lower. The cost of a token grows with this length.
CHUNK_TOKENS = 256
# A title's vector beside the whole text's. Of 0, 0.5 and 1, the best on OHSUMED-23's training split.
TITLE_WEIGHT = 0.5
HASH_BYTES = 16
_RECIPE = 1  # part of every digest: raise it when the same files would give other vectors

_POOLINGS: dict[str, Callable[[NDArray[np.float32]], NDArray[np.float32]]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}
_loading = threading.Lock()


class Embedder:
    """A sentence model. Get one from ``load_embedder``; threads may share it.

    ``name`` is its Hugging Face name or its folder, and ``digest`` stands for all that shapes its vectors.
    ``known`` has vectors that need not be computed, by ``text_hash``: those of the corpus that was read last.
    """

    def __init__(self, name: str, folder: Path, weights: Path) -> None:
        self.name, self._folder, self._weights = name, folder, weights
        self._pooling = files.pooling_mode(folder)
        self._chunk_tokens = min([CHUNK_TOKENS, *files.length_limits(folder)])
        digest = hashlib.sha256(f"{_RECIPE} {self._pooling} {self._chunk_tokens}".encode())
        for path in [folder / files.TOKENIZER, *sorted(weights.parent.glob(f"{weights.name}*"))]:
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        self.digest = digest.hexdigest()
        self.known: Mapping[bytes, NDArray[np.float16]] = {}

    def __reduce__(self) -> tuple[Any, ...]:  # a worker loads its own copy
        return load_embedder, (self.name, self.digest)

    def __repr__(self) -> str:
        return f"Embedder({self.name!r})"

    @cached_property
    def dimensions(self) -> int:
        return len(self._embed_chunk(self._token_ids("a")))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float16]:
        """Texts x ``dimensions``. A row has length 1, or is all zero for a blank text.

        A vector is the mean over all of the text, a chunk at a time, joined with that of its title if it has
        one. It has the half precision in which it is stored.
        """
        vectors = np.zeros((len(texts), self.dimensions), np.float16)
        for row, text in enumerate(texts):
            known = self.known.get(text_hash(text))
            vectors[row] = self._embed_text(text) if known is None else known
        return vectors

    def _embed_text(self, text: str) -> NDArray[np.float32]:
        title = text[: title_length(text)]
        return _unit(self._embed_passage(text) + TITLE_WEIGHT * self._embed_passage(title))

    def _embed_passage(self, text: str) -> NDArray[np.float32]:
        ids = self._token_ids(text)
        if not len(ids):
            return np.zeros(self.dimensions, np.float32)
        room = max(self._chunk_tokens - sum(map(len, self._special_tokens)), 1)
        chunks = np.array_split(ids, math.ceil(len(ids) / room))
        return _unit(np.sum([self._embed_chunk(chunk) for chunk in chunks], axis=0))

    def _embed_chunk(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        """One chunk a run. An int8 model scales a batch as a whole, so its texts would shift each other."""
        before, after = self._special_tokens
        ids = np.concatenate([before, ids, after])[np.newaxis]
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[np.newaxis],
        }
        session, inputs, output = self._session
        try:
            (result,) = session.run([output], {name: known[name] for name in inputs})[0]
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise self._unusable(error) from error
        return _unit(result if result.ndim == 1 else _POOLINGS[self._pooling](result))

    def _token_ids(self, text: str, add_special_tokens: bool = False) -> NDArray[np.int64]:
        valid = text.encode(errors="replace").decode()  # the tokenizer refuses a lone surrogate
        encoding = self._tokenizer.encode(
            valid,
            add_special_tokens=add_special_tokens,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return np.array(encoding.ids, np.int64)

    @cached_property
    def _special_tokens(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """What the tokenizer puts before and after a text, such as [CLS] and [SEP]."""
        plain, wrapped = self._token_ids("a"), self._token_ids("a", add_special_tokens=True)
        start = wrapped.tolist().index(plain[0])
        return wrapped[:start], wrapped[start + len(plain) :]

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizers = files.library("tokenizers")
        try:
            return tokenizers.Tokenizer.from_file(str(self._folder / files.TOKENIZER)).compile()
        except Exception as error:  # the library raises the base class
            raise self._unusable(error) from error

    @cached_property
    def _session(self) -> tuple[Any, list[str], str]:
        """The runtime's session, the names of its inputs and the name of the output to take."""
        runtime = files.library("onnxruntime")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # callers spread whole texts over the cores, which is faster
        options.log_severity_level = 4
        try:
            session = runtime.InferenceSession(self._weights, options, ["CPUExecutionProvider"])
        except Exception as error:
            raise self._unusable(error) from error
        outputs = [output.name for output in session.get_outputs()]
        output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        return session, [one.name for one in session.get_inputs()], output

    def _unusable(self, error: Exception) -> InvalidInput:
        cause = str(error).strip().partition("\n")[0]
        return InvalidInput(f"{self.name} does not run as a sentence model: {cause:.300}")


def load_embedder(model: bool | str | os.PathLike[str] = True, digest: str | None = None) -> Embedder:
    """The embedder of a Hugging Face name or a folder. True and "default" are the default model.

    With ``digest``, it must be the one that had this digest before.

    Examples
    --------
    >>> load_embedder().embed(["An otter swims.", "Rain."]).shape
    (2, 384)
    """
    name = DEFAULT_MODEL if model is True or model == "default" else model
    if not isinstance(name, str | os.PathLike):
        remedy = "Give {} True, a model's Hugging Face name or its folder."
        raise InvalidInput(f"embeddings cannot be {model!r:.60}.", "embeddings", remedy)
    files.library("onnxruntime")  # without the extra, fail before any download
    name, folder = files.locate(os.fspath(name))
    weights = folder / files.choose_weights(name, files.present(folder))
    changed = max(path.stat().st_mtime_ns for path in (weights, folder / files.TOKENIZER))
    with _loading:
        embedder = _shared(name, folder, weights, changed)
    if digest not in (None, embedder.digest):
        raise InvalidInput(
            f"{name} is no longer the embedder that was used before: its files have changed. "
            "Put the earlier files back, or train again."
        )
    return embedder


def text_hash(text: str) -> bytes:
    """What a text's vector is kept under."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=HASH_BYTES).digest()


@lru_cache(maxsize=4)
def _shared(name: str, folder: Path, weights: Path, changed: int) -> Embedder:
    return Embedder(name, folder, weights)


def _unit(vector: NDArray[np.floating]) -> NDArray[np.float32]:
    length = np.linalg.norm(vector := vector.astype(np.float32))
    return vector / length if length else vector

"""Finding a sentence model's files, in a folder or on Hugging Face, and reading its settings."""

import json
import os
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, NotFound, Unavailable

# In order of preference. With int8 weights a model is several times as fast.
WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
LENGTHS = {
    "sentence_bert_config.json": "max_seq_length",
    "tokenizer_config.json": "model_max_length",
    "config.json": "max_position_embeddings",
}
_WAY_OUT = "Give {} the Hugging Face name or the folder of a sentence model with ONNX weights."


def library(name: str) -> ModuleType:
    """One of the extra's libraries. They read their telemetry switches as they are imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        return import_module(name)
    except ImportError as error:
        raise Unavailable('Embeddings need the embeddings extra: pip install ".[embeddings]".') from error


def locate(name: str) -> tuple[str, Path]:
    """A model's full name and the folder with its files. What was downloaded before needs no connection."""
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on an unknown user)
    if name and os.path.isdir(folder):  # noqa: PTH112 (and its test on a name that is too long)
        return str(folder.absolute()), folder.absolute()
    hub, errors = library("huggingface_hub"), library("huggingface_hub.errors")
    try:
        return name, _cached(hub, name) or _download(hub, name)
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        message = f"{name!r:.200} is neither a folder nor a model on Hugging Face."
        raise NotFound(message, "embeddings", _WAY_OUT) from error
    except (OSError, ValueError) as error:
        raise _not_downloaded(name, error) from error


def _cached(hub: ModuleType, name: str) -> Path | None:
    """The tokenizer is downloaded last, so a folder that has it and weights is whole."""
    tokenizer = hub.try_to_load_from_cache(name, TOKENIZER)
    if not isinstance(tokenizer, str):
        return None
    folder = Path(tokenizer).parent
    return folder if set(present(folder)) & set(WEIGHTS) else None


def _download(hub: ModuleType, name: str) -> Path:
    with progress.step(f"Downloading {name}"):
        files = hub.list_repo_files(name)
        weights = choose_weights(name, files)
        wanted = [file for file in files if file.startswith(weights) or file in (POOLING, *LENGTHS)]
        for file in wanted:
            hub.hf_hub_download(name, file)
        return Path(hub.hf_hub_download(name, TOKENIZER)).parent


def _not_downloaded(name: str, error: Exception) -> Unavailable:
    cause = str(error).strip().partition("\n")[0]
    remedy = "Check the name and the connection, or give {} a folder with the model's files."
    return Unavailable(f"{name} could not be downloaded ({cause}).", "embeddings", remedy)


def present(folder: Path) -> list[str]:
    """Which of the files that can be run a folder has."""
    return [file for file in (*WEIGHTS, TOKENIZER) if (folder / file).is_file()]


def choose_weights(name: str, files: list[str]) -> str:
    """The file of weights to run, of the files that a model has."""
    weights = next((file for file in WEIGHTS if file in files), None)
    if weights is None or TOKENIZER not in files:
        missing = "model.onnx or onnx/model.onnx" if weights is None else TOKENIZER
        raise InvalidInput(f"{name} has no {missing}.", "embeddings", _WAY_OUT)
    return weights


def pooling_mode(folder: Path) -> str:
    """``mean``, ``cls``, ``max`` or ``lasttoken``. A model that does not say takes the mean."""
    settings = _settings(folder / POOLING)
    flags = {"cls": "cls_token", "max": "max_tokens", "lasttoken": "lasttoken"}
    for mode, flag in flags.items():
        if settings.get(f"pooling_mode_{flag}") or settings.get("pooling_mode") == mode:
            return mode
    return "mean"


def length_limits(folder: Path) -> list[int]:
    """Every limit on the number of tokens that the model's settings state."""
    limits = (_settings(folder / file).get(key) for file, key in LENGTHS.items())
    return [limit for limit in limits if isinstance(limit, int)]


def _settings(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"{path} is damaged: {error}.") from error

"""What annif_peer.py runs inside Annif's own environment: ``python annif_worker.py JOB ARGUMENT...``."""

import json
import os
import pickle
import sys
import time
from pathlib import Path

LANGUAGES = ("english", "finnish")
BATCH = 32  # as in Annif's own commands
SINGLE_TEXTS = 300


def convert_tokenizer(source: str) -> None:
    """conda-forge has NLTK's sentence tokenizer as pickles, and Annif wants it as tables."""
    from nltk.tokenize.punkt import save_punkt_params

    for language in LANGUAGES:
        tokenizer = pickle.loads((Path(source) / "PY3" / f"{language}.pickle").read_bytes())
        target = Path(os.environ["NLTK_DATA"]) / "tokenizers" / "punkt_tab" / language
        target.mkdir(mode=0o700, parents=True, exist_ok=True)
        save_punkt_params(tokenizer._params, str(target))


def suggest(texts_file: str, answers_file: str, *project_ids: str) -> None:
    """Write each project's suggestions, and the seconds that they took in batches and one at a time."""
    from annif.corpus import Document
    from annif.registry import AnnifRegistry

    registry = AnnifRegistry(os.environ["ANNIF_PROJECTS"], os.environ["ANNIF_DATADIR"], init_projects=False)
    documents = [Document(text) for text in json.loads(Path(texts_file).read_text(encoding="utf-8"))]
    answers = {}
    for project_id in project_ids:
        project = registry.get_project(project_id)
        project.initialize()
        project.suggest(documents[:BATCH])
        start = time.perf_counter()
        batches = [project.suggest(documents[at : at + BATCH]) for at in range(0, len(documents), BATCH)]
        middle = time.perf_counter()
        for document in documents[:SINGLE_TEXTS]:
            project.suggest([document])
        answers[project_id] = {
            "batch_seconds": middle - start,
            "single_seconds": (time.perf_counter() - middle) / len(documents[:SINGLE_TEXTS]),
            "suggestions": [
                [(project.subjects[hit.subject_id].uri, float(hit.score)) for hit in hits]
                for batch in batches
                for hits in batch
            ],
        }
    Path(answers_file).write_text(json.dumps(answers))


if __name__ == "__main__":
    {"convert-tokenizer": convert_tokenizer, "suggest": suggest}[sys.argv[1]](*sys.argv[2:])

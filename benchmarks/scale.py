"""The PubMed file once and ten times over, through the command line: time should grow in proportion."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from measure import Row, command, data, main
from superconcept.formats.corpus.reading import read_corpus
from superconcept.workflows import server


def write(path: Path, copies: int) -> None:
    documents = list(read_corpus(data("pubmed20n0014.xml.gz")))
    with path.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            file.writelines(
                json.dumps({"id": f"{copy}-{d.id}", "text": d.text, "labels": d.labels}) + "\n"
                for d in documents
            )


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, first = Path(name), {}
        command("train", "ohsumed-23", "--ontology", "mesh", "--no-tune", "--output", folder / "model")
        for copies in 1, 10:
            file, corpus = folder / "documents.jsonl", f"times-{copies}"
            write(file, copies)
            for feature, *arguments in (
                ("corpus load", file, "--name", corpus),
                ("annotate", corpus, "--ontology", "mesh"),
                ("features", corpus, "--ontology", "mesh", "--depth", 5, "--output", folder / "features.npz"),
                ("predict", folder / "model", file, "--output", folder / "labels.csv"),
            ):
                timing = command(*feature.split(), *arguments)
                growth = timing.seconds / first.setdefault(feature, timing.seconds)
                note = f"{growth:.1f} times as long" if copies > 1 else ""
                if copies > 1 and feature == "features":
                    state = server.status()
                    disk = sum(
                        f.stat().st_size
                        for f in Path(state["home"]).glob("neo4j/data/databases/**/*.db*")
                        if f.is_file()
                    )
                    held = psutil.Process(state["pid"]).memory_info().rss
                    note += f"; the server holds {held / 1e9:.1f} GB, its store {disk / 1e9:.1f} GB"
                yield Row(feature, "command line", f"{30_000 * copies:,} citations", timing, note=note)


if __name__ == "__main__":
    main(run)

"""The command line, each command in a new process, starting from a running, empty server."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from measure import Row, command, main
from superconcept import sample
from superconcept.workflows import server

INTERFACE = "command line"


def server_megabytes() -> float:
    import psutil

    return psutil.Process(server.status()["pid"]).memory_info().rss / 1e6


def run() -> Iterator[Row]:
    command("--help")
    yield Row("--help", INTERFACE, "", command("--help"))
    command("db", "start")
    large, small = "OHSUMED-23, MeSH", "the sample"
    plain = command("run", "ohsumed-23", "--ontology", "mesh", "--no-tune")
    note = f"on an empty server, which then holds {server_megabytes():,.0f} MB"
    yield Row("run --no-tune", INTERFACE, large, plain, note=note)
    yield Row("compare", INTERFACE, large, command("compare", "ohsumed-23", "--ontology", "mesh"))
    yield Row("run, repeated", INTERFACE, large, command("run", "ohsumed-23", "--ontology", "mesh"))
    yield Row("demo", INTERFACE, small, command("demo"))
    with tempfile.TemporaryDirectory() as folder:
        model, output = Path(folder) / "model", Path(folder) / "out"
        for size, corpus, ontology, concept in (
            (small, "notes", "nature", "otter"),
            (large, "ohsumed-23", "mesh", "D009203"),
        ):
            pair = corpus, "--ontology", ontology
            query = "documents_under", f"corpus={corpus}", f"ontology={ontology}", f"concept={concept}"
            for name, *arguments in (
                ("cypher", *query),
                ("features", *pair, "--depth", 3, "--output", output.with_suffix(".npz")),
                ("train", *pair, "--output", model),
                (
                    "predict",
                    model,
                    sample.CORPUS if size == small else corpus,
                    "--output",
                    output.with_suffix(".csv"),
                ),
                ("explain", model, "An otter had a myocardial infarction."),
                ("cluster", *pair),
                ("ontology", "suggest", *pair, "--json"),
                ("ontology", "learn", corpus, "--name", "learned"),
            ):
                feature = f"{name} {arguments[0]}" if name in ("ontology", "cypher") else name
                yield Row(feature, INTERFACE, size, replace(command(name, *arguments), result=None))
        yield Row(
            "reproduce ankolekar",
            INTERFACE,
            "Reuters",
            command("reproduce", "ankolekar", "--output", Path(folder) / "figures"),
        )
    command("db", "stop")
    yield Row("db start", INTERFACE, "", command("db", "start"))


if __name__ == "__main__":
    main(run)

"""next-to-label and embed"""

from pathlib import Path
from typing import Annotated, Any

import typer

import superconcept
from superconcept.cli.common import (
    Corpus,
    Json,
    Scheduler,
    app,
    opened,
    show,
    show_json,
    show_result,
    use_corpus,
)
from superconcept.cli.options import with_reading
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say


def with_default_embedder(arguments: list[str]) -> list[str]:
    """Give a bare ``--embeddings`` its value. Typer has no flag whose value is optional."""
    followers = [*arguments[1:], "--"]
    return [
        "--embeddings=default" if argument == "--embeddings" and follower.startswith("-") else argument
        for argument, follower in zip(arguments, followers, strict=False)
    ]


@app.command("next-to-label")
@with_reading
def next_to_label(
    corpus: Corpus,
    model: Annotated[Path, typer.Argument(help="A file that train wrote.", show_default=False)],
    reading: dict[str, Any],
    n: Annotated[int, typer.Option("--n", "-n", min=1, help="How many documents.")] = 20,
    output: Annotated[
        Path | None,
        typer.Option(help="Write a table with an empty column of labels, to fill in for `label`."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the unlabelled documents whose labels would teach a model most."""
    refuse_overwriting(output, [corpus, model])
    trained: Any = superconcept.load_model(model)
    with opened() as kb:
        picks = kb.next_to_label(use_corpus(kb, corpus, **reading), trained, n)
    if output:
        from superconcept.workflows.files import write_table

        write_table(output, picks.assign(label=""))
        say(f"Wrote {output}.")
    show_result(picks, as_json)


@app.command()
@with_reading
def embed(
    corpus: Corpus,
    reading: dict[str, Any],
    embeddings: Annotated[str, typer.Option(help="An ONNX model's Hugging Face name or folder.")] = "default",
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Store the documents' sentence embeddings ahead of the commands that use them."""
    with opened(scheduler) as kb:
        name = use_corpus(kb, corpus, **reading)
        documents, dimensions = kb.embed(name, embeddings).shape
    if as_json:
        show_json(corpus=name, documents=documents, dimensions=dimensions)
    else:
        show(f"{name} has vectors of {dimensions:,} dimensions for its {documents:,} documents.")

"""train, predict and explain"""

import os
import sys
from itertools import tee
from pathlib import Path
from typing import Annotated, Any

import typer

import superconcept
from superconcept.cli.common import (
    Corpus,
    Json,
    app,
    opened,
    show,
    show_json,
    show_result,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_options, with_reading
from superconcept.core.errors import SuperconceptError
from superconcept.core.options.classification import TrainingOptions

ModelFile = Annotated[Path, typer.Argument(help="A file that train wrote.", show_default=False)]


@app.command()
@with_reading
@with_options("tuning", TrainingOptions)
def train(
    corpus: Corpus,
    output: Annotated[Path, typer.Option(help="The model file to write.", show_default=False)],
    reading: dict[str, Any],
    tuning: dict[str, Any],
    ontology: Annotated[
        list[str] | None, typer.Option("--ontology", "-o", help="Repeat for several.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Train a classifier, and save it as one file that needs no server."""
    if output.is_dir():
        raise SuperconceptError(f"{output} is a folder. Name a file for the model.")
    with opened() as kb:
        name = use_corpus(kb, corpus, **reading)
        ontologies = [use_ontology(kb, one, language=tuning.get("language")) for one in ontology or ()]
        model = kb.train(name, ontologies, **tuning)
    model.save(output)
    if as_json:
        show_json(
            path=str(output),
            validation=model.validation,
            categories=model.categories,
            configuration=model.configuration,
        )
    else:
        show(f"Wrote {output}: {model}")


@app.command()
@with_reading
def predict(
    model: ModelFile,
    reading: dict[str, Any],
    corpus: Annotated[str | None, typer.Argument(help="A file, a stored name or a named data set.")] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to classify. Repeatable.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write CSV to this file.")] = None,
    as_json: Json = False,
) -> None:
    """Label documents with a saved model. Files and --text need no server."""
    from superconcept.workflows import files

    if (corpus is None) == (not text):
        raise SuperconceptError("Give either a corpus or --text.")
    if output and corpus and output.exists() and os.path.exists(corpus) and output.samefile(corpus):  # noqa: PTH110
        raise SuperconceptError(f"{output} is the corpus itself. Give --output another name.")
    trained = superconcept.load_model(model)
    given = (superconcept.Document(str(number), one) for number, one in enumerate(text or (), 1))
    documents, again = tee(files.documents(corpus, reading) if corpus else given)
    rows = zip((d.id for d in documents), trained.stream(d.text for d in again), strict=True)
    if output:
        written = files.write_predictions(output, rows)
        if as_json:
            show_json(path=str(output), documents=written)
        else:
            show(f"Wrote {output}: {written:,} documents.")
    else:
        import pandas as pd

        show_result(pd.DataFrame(rows, columns=["id", "labels"]), as_json)


@app.command()
def explain(
    model: ModelFile,
    text: Annotated[str | None, typer.Argument(help="A text, or - to read standard input.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Explain this one, predicted or not.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many lines for each category.")] = 10,
    as_json: Json = False,
) -> None:
    """Explain a prediction or, without a text, list each category's strongest concepts."""
    trained = superconcept.load_model(model)
    if text is None:
        show_result(trained.strongest(top), as_json)
        return
    explanation = trained.explain(sys.stdin.read() if text == "-" else text, category)
    if as_json:
        show_json(**vars(explanation))
    else:
        show(explanation.summary(top))

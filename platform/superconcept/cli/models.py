"""train, predict and explain"""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
from superconcept.cli.documents import STANDARD_INPUT, documents_in, lines_of_input, numbered
from superconcept.cli.options import with_options, with_reading
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import TrainingOptions
from superconcept.core.outputs import refuse_overwriting

if TYPE_CHECKING:
    from superconcept.classifiers.base import Model

SCORED_COLUMNS = ["id", "category", "name", "probability"]
Row = tuple[Any, ...]
ModelFile = Annotated[Path, typer.Argument(help="A file that train or index wrote.", show_default=False)]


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
        raise InvalidInput(f"{output} is a folder. Name a file for the model.")
    refuse_overwriting(output, [corpus, ontology, *tuning.values()])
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
    corpus: Annotated[
        str | None, typer.Argument(help="A file, a stored name, a named data set, or - for standard input.")
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to classify. Repeatable.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Give the K most probable categories instead.")
    ] = None,
    scores: Annotated[
        bool, typer.Option("--scores", help="Give each label a row of its own, with its probability.")
    ] = False,
    output: Annotated[Path | None, typer.Option(help="Write a .csv, .tsv, .jsonl or .parquet file.")] = None,
    as_json: Json = False,
) -> None:
    """Label documents with a saved model. Files, standard input and --text need no server.

    Standard input has one text a line, unless --format names another format.
    """
    import pandas as pd

    from superconcept.workflows import files

    if corpus is not None and text:
        raise InvalidInput("Give either a corpus or --text.")
    refuse_overwriting(output, [model, corpus])
    if output:
        files.table_writer(output)
    documents = numbered(text) if text else _documents(corpus, reading)
    trained = superconcept.load_model(model)
    columns = SCORED_COLUMNS if scores else ["id", "labels"]
    tally = _Tally(documents)
    rows = _predictions(trained, tally, top, scores)
    if not output:
        show_result(pd.DataFrame(rows, columns=columns), as_json)
        return
    files.write_predictions(output, rows, columns)
    if as_json:
        show_json(path=str(output), documents=tally.count)
    else:
        show(f"Wrote {output}: {tally.count:,} documents.")


class _Tally:
    """Documents that count themselves as they pass."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents, self.count = documents, 0

    def __iter__(self) -> Iterator[Document]:
        for document in self._documents:
            self.count += 1
            yield document


def _documents(corpus: str | None, reading: dict[str, Any]) -> Iterator[Document]:
    """Without a corpus, whatever is piped in."""
    if corpus is not None:
        return documents_in(corpus, reading)
    if sys.stdin and sys.stdin.readable() and not sys.stdin.isatty():
        piped = documents_in(STANDARD_INPUT, reading)
        for first in piped:
            return chain([first], piped)
    raise InvalidInput("Give either a corpus or --text, or pipe texts in.")


def _predictions(
    model: "Model", documents: Iterable[Document], top: int | None, scores: bool
) -> Iterator[Row]:
    """A row for each document or, with ``scores``, for each of its labels. One without any keeps a row."""
    documents, again = tee(documents)
    ids, texts = (one.id for one in documents), (one.text for one in again)
    if scores:
        for id, answer in zip(ids, model.stream_answers(texts, top), strict=True):
            yield from ((id, *ranked) for ranked in answer.ranked)
            if not answer.ranked:
                yield id, None, None, None
    elif top:
        best = ([ranked.category for ranked in own] for own in model.stream_ranks(texts, top))
        yield from zip(ids, best, strict=True)
    else:
        yield from zip(ids, model.stream(texts), strict=True)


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
    if text == STANDARD_INPUT:
        try:
            text = "".join(lines_of_input())
        except InvalidInput as error:  # this command has no option for the encoding
            raise InvalidInput(error.message) from error
    explanation = trained.explain(text, category)
    if as_json:
        show_json(**vars(explanation))
    else:
        show(explanation.summary(top))

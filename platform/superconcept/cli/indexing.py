"""index"""

from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import superconcept
from superconcept.cli.common import Json, app, opened, show, show_json, show_table, use_corpus, use_ontology
from superconcept.cli.documents import documents_in, numbered
from superconcept.cli.options import with_options, with_reading
from superconcept.core.errors import InvalidInput
from superconcept.core.options.indexing import IndexingOptions, SubjectOptions
from superconcept.core.outputs import refuse_overwriting

if TYPE_CHECKING:
    from superconcept.indexing.indexer import Indexer

Options = dict[str, Any]
_OF_LABELLED_FILES = ("label_column", "label_separator", "split_column")


@app.command()
@with_reading
@with_options("training", IndexingOptions)
@with_options("suggesting", SubjectOptions)
def index(
    reading: Options,
    training: Options,
    suggesting: Options,
    documents: Annotated[
        str | None, typer.Argument(help="What to index: a file, a stored name or a named data set.")
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to index. Repeatable.")] = None,
    ontology: Annotated[
        str | None, typer.Option("--ontology", "-o", help="The thesaurus to train an indexer for.")
    ] = None,
    corpus: Annotated[
        str | None, typer.Option(help="Documents labelled with its concepts, to learn from. Optional.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Save the trained indexer as this file.")] = None,
    model: Annotated[Path | None, typer.Option(help="A saved indexer, in place of --ontology.")] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the suggestions to .csv, .jsonl, .parquet or Annif's .tsv.")
    ] = None,
    store: Annotated[
        bool, typer.Option("--store", help="Keep the suggestions in the graph, apart from the labels.")
    ] = False,
    ablate: Annotated[
        bool, typer.Option("--ablate", help="Measure on --corpus what synonyms and the hierarchy add.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Suggest a thesaurus's concepts as the subjects of documents.

    Train with --ontology and, if you have one, a labelled --corpus. With --model, files and --text need no
    server.
    """
    has_texts = documents is not None or bool(text)
    mistakes = {
        "Give either --ontology, to train an indexer, or a saved --model.": (ontology is None)
        == (model is None),
        "A saved --model is trained already. To train another, give --ontology in its place.": model
        and (corpus or save or training),
        "Give either documents or --text.": documents is not None and text,
        "--store needs documents, which it stores.": store and documents is None,
        "--ablate needs --ontology and a labelled --corpus.": ablate and not corpus,
        "--output is for the suggestions of documents or --text. An indexer is saved with --save.": output
        and (not has_texts or output.suffix == ".model"),
        "Give documents or --text to index, or --save a trained indexer.": not (has_texts or save or ablate),
        "--save and --output need different files.": save and output and save.resolve() == output.resolve(),
        f"{save} is a folder. Name a file for the indexer.": save and save.is_dir(),
    }
    for message, is_made in mistakes.items():
        if is_made:
            raise InvalidInput(message)
    SubjectOptions.of(suggesting)
    _check_outputs(output, save, [documents, ontology, corpus, model])

    result: Options = {}
    indexer = _loaded(model) if model else None
    if ontology:
        with opened() as kb:
            name = use_ontology(kb, ontology, language=training.get("language"))
            labelled = use_corpus(kb, corpus, **reading) if corpus else None
            if has_texts or save:
                indexer = kb.train_indexer(name, labelled, **training)
            if labelled and ablate:
                result["ablation"] = kb.ablate_indexer(name, labelled, **training)
    if indexer and save:
        indexer.save(save)
        result.update(model=str(save), validation=indexer.validation, unknown_labels=indexer.unknown_labels)
    if corpus:
        reading = {option: value for option, value in reading.items() if option not in _OF_LABELLED_FILES}
    if indexer and documents is not None and store:
        with opened() as kb:
            result["corpus"] = use_corpus(kb, documents, **reading)
            result["stored"] = kb.store_suggestions(result["corpus"], indexer, **suggesting)
    if indexer and has_texts and (output or not store):
        result.update(_suggest(indexer, documents, text or [], reading, suggesting, output))
    if as_json:
        show_json(**result)
    else:
        _show(result, indexer)


def _check_outputs(output: Path | None, save: Path | None, inputs: list[object]) -> None:
    from superconcept.workflows import files

    if output:
        files.table_writer(output)
    refuse_overwriting(output, inputs)
    try:
        refuse_overwriting(save, inputs)
    except InvalidInput as error:
        raise InvalidInput(error.message, "save", error.remedy) from error


def _loaded(path: Path) -> "Indexer":
    from superconcept.indexing.indexer import Indexer

    model = superconcept.load_model(path)
    if not isinstance(model, Indexer):
        raise InvalidInput(f"{path} is a {model.kind}, not a subject indexer. Use it with `predict`.")
    return model


def _suggest(
    indexer: "Indexer",
    source: str | None,
    texts: list[str],
    reading: Options,
    options: Options,
    output: Path | None,
) -> Options:
    from superconcept.workflows import indexing

    documents, again = tee(numbered(texts) if source is None else documents_in(source, reading))
    suggested = zip(documents, indexer.suggest((d.text for d in again), **options), strict=True)
    if output:
        return {"path": str(output), "suggestions": indexing.write_subjects(output, suggested)}
    return {"table": indexing.subject_table(suggested)}


def _show(result: Options, indexer: "Indexer | None") -> None:
    if "model" in result:
        show(f"Wrote {result['model']}: {indexer}")
    if "ablation" in result:
        show_table(result["ablation"], percent=("with", "without", "gain", "low", "high"))
    if "stored" in result:
        show(f"Stored {result['stored']:,} suggestions for {result['corpus']}.")
    if "path" in result:
        show(f"Wrote {result['path']}: {result['suggestions']:,} suggestions.")
    if "table" in result:
        show_table(result["table"])

"""evaluate"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import superconcept
from superconcept.cli.common import Corpus, Json, app, opened, show, show_json, show_table
from superconcept.cli.documents import STANDARD_INPUT, documents_in, is_local
from superconcept.cli.models import ModelFile
from superconcept.cli.options import with_options
from superconcept.cli.reports import Report, check_report, write_report
from superconcept.core.errors import InvalidInput
from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say

if TYPE_CHECKING:
    from superconcept.evaluation.assessment.result import Evaluation

SHOWN_CATEGORIES, SHOWN_ROWS = 25, 5


@app.command()
@with_options("options", EvaluationOptions)
def evaluate(
    model: ModelFile,
    corpus: Corpus,
    options: dict[str, Any],
    output: Annotated[Path | None, typer.Option(help="Write every error to this table.")] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Score a saved model on labelled documents. A file needs no server.

    Documents that the model has learned from are left out.
    """
    from superconcept.evaluation.assessment.result import assess
    from superconcept.workflows.files import table_writer, write_table

    refuse_overwriting(output, [model, corpus])
    check_report(report, [model, corpus], [output])
    if output:
        table_writer(output)
    if corpus == STANDARD_INPUT and "format" not in options:
        raise InvalidInput("Lines of text have no labels.", "format", "Name the format of the input with {}.")
    chosen, trained = EvaluationOptions.of(options), superconcept.load_model(model)
    if is_local(corpus):
        name = "the input" if corpus == STANDARD_INPUT else Path(corpus).absolute().name
        result = assess(trained, documents_in(corpus, chosen.reading()), name, chosen)
    else:
        with opened() as kb:
            result = kb.evaluate(trained, corpus, **options)
    if as_json:
        plain = {name: value for name, value in vars(result).items() if name not in ("model", "explanations")}
        show_json(sentence=result.sentence, **plain)
    else:
        _show(result)
    if output:
        write_table(output, result.errors)
        say(f"Wrote {output}.")
    write_report(report, result)


def _show(result: "Evaluation") -> None:
    show_table(result.score_table, percent=("score", "low", "high"))
    categories = result.categories
    if categories["name"].equals(categories["category"]):
        categories = categories.drop(columns="name")
    sections = [
        ("Categories", categories, SHOWN_CATEGORIES),
        ("Confusions", result.confusions, SHOWN_ROWS),
        ("Errors, the most confident first", result.errors.drop(columns="text"), SHOWN_ROWS),
    ]
    for title, table, most in sections:
        if len(table):
            show(f"\n{title}" + (f" ({most} of {len(table):,})" if len(table) > most else ""))
            show_table(table[:most], percent=("precision", "recall", "f1", "probability"))
    show()
    show(result)

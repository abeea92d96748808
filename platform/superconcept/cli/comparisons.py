"""demo, run and compare"""

import shlex
from typing import TYPE_CHECKING, Any

from superconcept.cli.common import (
    Corpus,
    Json,
    Ontologies,
    app,
    opened,
    show,
    show_json,
    show_table,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_options, with_reading
from superconcept.cli.reports import Report, check_report, write_report
from superconcept.core.options.classification import ComparisonOptions
from superconcept.core.progress import say

if TYPE_CHECKING:
    from superconcept.evaluation.verdict import Comparison


@app.command()
def demo(as_json: Json = False) -> None:
    """Compare words with concepts on a small synthetic sample."""
    from superconcept import sample

    say("The sample is synthetic: model-written field notes and a small ontology of wildlife.")
    with opened() as kb:
        corpus, ontology = use_corpus(kb, str(sample.CORPUS)), use_ontology(kb, str(sample.ONTOLOGY))
        show_comparison(kb.compare(corpus, [ontology]), as_json)
    corpus, ontology = shlex.quote(corpus), shlex.quote(ontology)
    (say if as_json else show)(
        "\nTry next:\n"
        "  superconcept dashboard\n"
        f"  superconcept train {corpus} --ontology {ontology} --output notes.model\n"
        "  superconcept explain notes.model 'A gadwall on the mill pond.'\n"
        "  superconcept run ohsumed-23 --ontology mesh\n"
        "  superconcept run your-documents.csv --ontology your-ontology.ttl\n"
        "  superconcept db stop"
    )


@app.command("compare", short_help="The same as run.")
@app.command("run", short_help="Load, annotate and compare: does the ontology help?")
@with_reading
@with_options("tuning", ComparisonOptions)
def compare(
    corpus: Corpus,
    ontology: Ontologies,
    reading: dict[str, Any],
    tuning: dict[str, Any],
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Compare words alone with words and concepts. Whatever is not stored yet is loaded and annotated."""
    check_report(report, [corpus, ontology, *tuning.values()])
    with opened() as kb:
        names = (
            use_corpus(kb, corpus, **reading),
            [use_ontology(kb, o, language=tuning.get("language")) for o in ontology],
        )
        result = kb.compare(*names, **tuning)
    show_comparison(result, as_json)
    write_report(report, result)


def show_comparison(result: "Comparison", as_json: bool) -> None:
    if as_json:
        show_json(**vars(result))
        return
    shown = {
        "name": "configuration",
        "validation": "validation",
        "score": result.verdict.metric,
        "macro_f1": "macro-F1",
        "gain": "gain",
        "gain_low": "low",
        "gain_high": "high",
    }
    if result.verdict.metric == "macro-F1":
        del shown["macro_f1"]
    if result.draws is not None:
        del shown["validation"]
    show_table(result.table[list(shown)].rename(columns=shown), percent=shown.values())
    show()
    if result.draws is not None:
        curve = result.curve.pivot_table("score", "documents", "name", sort=False)
        show_table(curve.reset_index(names="labels"), percent=curve.columns)
        show()
    show(result.verdict)

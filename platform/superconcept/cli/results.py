"""experiment list, show and delete"""

from superconcept.cli.common import Json, experiment_app, opened, show, show_json, show_result, show_table
from superconcept.cli.comparisons import show_comparison
from superconcept.cli.reports import Report, check_report, write_report
from superconcept.core.errors import InvalidInput
from superconcept.core.progress import say


@experiment_app.command("list")
def list_experiments(as_json: Json = False) -> None:
    """List the stored results, newest first."""
    with opened() as kb:
        show_result(kb.experiments(), as_json)


@experiment_app.command("show")
def show_experiment(id: str, report: Report = None, as_json: Json = False) -> None:
    """Show a stored result."""
    check_report(report)
    with opened() as kb:
        experiment = kb.experiment(id, predictions=False)
        if experiment.kind == "compare":
            comparison = kb.comparison(id)
            show_comparison(comparison, as_json)
            write_report(report, comparison)
            return
        if report and experiment.kind == "cluster":
            from superconcept.workflows.clustering import Clusters

            write_report(report, Clusters.of(kb.experiment(id)))
        elif report:
            raise InvalidInput(f"Only comparisons and clusterings have a report, and {id} is neither.")
        if as_json:
            show_json(id=id, summary=experiment.summary, **experiment.tables)
        else:
            for name, table in experiment.tables.items():
                show(f"\n{name}")
                show_table(table)
            show(experiment.summary.get("sentence", ""))


@experiment_app.command()
def delete(id: str) -> None:
    """Delete a stored result."""
    with opened() as kb:
        kb.delete_experiment(id)
    say(f"Deleted the experiment {id}.")

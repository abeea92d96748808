"""The report of a clustering."""

from typing import TYPE_CHECKING

from superconcept.reports import charts
from superconcept.reports.comparison import TONES
from superconcept.reports.parts import (
    Bullets,
    Chart,
    Facts,
    Notice,
    Page,
    Part,
    Section,
    Table,
    warnings_as_notices,
)
from superconcept.reports.wording import measure_name, percent

if TYPE_CHECKING:
    from superconcept.workflows.clustering import Clusters

SHOWN_CLUSTERS = 30
_METHOD = [
    "Documents were grouped by how alike they are. Labels, if there are any, only score the groups.",
    "The grouping was repeated from several random starts. The measures are means over the repeats, and the "
    "clusters shown are those of the most cohesive one.",
    "Inverse purity is the share of documents that are in their category's largest cluster.",
    "Stability says how far the repeats agree with one another. It does not say that the groups are useful.",
]


def clusters_page(result: "Clusters") -> Page:
    verdict = result.verdict
    largest = result.clusters.sort_values("documents", ascending=False, kind="stable")
    table = largest.rename(columns={"label": "commonest label", "label_share": "its share"})
    summary: list[Part] = [
        Notice(verdict.sentence, TONES.get(verdict.outcome or "", "plain")),
        *warnings_as_notices(verdict.warnings),
        Table(table, {"its share": percent}, SHOWN_CLUSTERS),
    ]
    markers = largest["concepts" if "concepts" in largest else "terms"]
    names = [
        f"{number}: {', '.join(own[:3])}" for number, own in zip(largest["cluster"], markers, strict=True)
    ]
    sizes = charts.amounts(largest.assign(name=names)[:SHOWN_CLUSTERS], "documents", "documents")
    measure = "purity" if "purity" in result.table else "stability"
    measures = result.table.filter(["name", "purity", "inverse_purity", "stability"]).rename(
        columns=measure_name
    )
    scores: list[Part] = [
        Chart(f"Mean {measure}", "", charts.shares(result.table, measure, measure), wide=True),
        Table(measures, dict.fromkeys(measures.select_dtypes("number"), percent)),
    ]
    sections = [
        Section("Sizes", "", [Chart("The largest clusters", "", sizes, wide=True)]),
        Section("With and without concepts", "", scores),
        Section("Method and limits", "", [Bullets(_METHOD)]),
        Section("Terms", "", [Facts.glossary("Ontology", "Purity", "Points", "95% interval")]),
    ]
    lead = "Similar documents were put into groups, called clusters, without the help of any label."
    return Page(
        f"{len(result.assignments):,} documents in {len(largest):,} clusters", lead, summary, sections
    )

"""The documents that illustrate a comparison."""

from itertools import islice

import pandas as pd

from superconcept.core.errors import NotFound
from superconcept.core.records import Experiment
from superconcept.graph.store import corpora, names
from superconcept.graph.store.examples import mentions_in
from superconcept.workflows.results import corpus_of
from superconcept.workflows.store import Store

OF_EACH_KIND = 3
COLUMNS = ["id", "improved", "labels", "baseline", "predicted", "text", "mentions"]


def examples_of(store: Store, experiment: Experiment) -> pd.DataFrame | None:
    """The first documents that concepts put right, and the first that they made wrong.

    None if the texts are no longer stored. ``mentions`` has each one's start, end and concept name.
    """
    corpus = corpus_of(store, experiment.id)
    if corpus is None:
        return None
    runs = {run.name: run for run in experiment.runs}
    baseline, chosen = runs["words"].predictions, runs["chosen"].predictions
    used = {block["ontology"] for block in runs["chosen"].configuration["blocks"]}
    ontologies = [stored for stored in names.listed(store.database, "ontology") if stored.name in used]
    rows = []
    for improved, right, wrong in (True, chosen, baseline), (False, baseline, chosen):
        truths = experiment.truth.items()
        ids = (id for id, own in truths if set(right.get(id, ())) == set(own) != set(wrong.get(id, ())))
        for id in islice(ids, OF_EACH_KIND):
            try:
                text = corpora.document(store.database, corpus, id).text
            except NotFound:  # the corpus was deleted just now
                return None
            labels = [side.get(id, []) for side in (experiment.truth, baseline, chosen)]
            rows.append((id, improved, *labels, text, mentions_in(store.database, corpus, id, ontologies)))
    return pd.DataFrame(rows, columns=COLUMNS)

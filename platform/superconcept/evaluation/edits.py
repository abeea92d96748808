"""What an edit of an ontology did, from two comparisons on one split."""

from superconcept.core.records import Experiment
from superconcept.evaluation.metric import Metric
from superconcept.evaluation.outcomes import CHOSEN, WORDS
from superconcept.evaluation.task import indicator
from superconcept.evaluation.verdict import Edit


def edit_of(old: Experiment | None, new: Experiment) -> Edit:
    """Without an ``old`` comparison, the edit is set against words alone."""
    (before,) = (run for run in (old or new).runs if run.name == (CHOSEN if old else WORDS))
    (after,) = (run for run in new.runs if run.name == CHOSEN)
    table = new.tables["categories"]
    categories = list(table["category"][table["name"] == CHOSEN])
    sides = new.truth, before.predictions, after.predictions
    truth, first, second = (indicator([side[id] for id in new.truth], categories) for side in sides)
    metric = Metric.named(after.metric, len(categories))
    gain = metric.gain(truth, first, second)
    return Edit(new.id, after.metric, before.score, after.score, gain.low, gain.high, len(truth))

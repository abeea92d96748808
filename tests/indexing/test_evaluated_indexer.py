"""An indexer is evaluated like any other model."""

from dataclasses import replace

import pytest

from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.evaluation.assessment.result import assess


def test_labels_by_name_are_scored_as_concepts_and_unknown_ones_are_reported(indexer, notes):
    by_id = notes(40, seed=7)
    by_name = [replace(d, labels=(*(label.lower() for label in d.labels), "moss")) for d in by_id]
    stranger = replace(notes(1, seed=8)[0], labels=("moss",))

    expected = assess(indexer, by_id, "c", EvaluationOptions())
    result = assess(indexer, [*by_name, stranger], "c", EvaluationOptions())

    assert result.scores == pytest.approx(expected.scores)
    assert result.scores["micro_f1"] > 0.9
    assert {"hierarchical_f1", "ndcg@5", "expected_calibration_error"} <= result.scores.keys()
    assert "were not scored: moss" in str(result)
    assert "DIPPER" not in set(result.categories["category"])

"""An evaluation, and how it is put together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from superconcept.classifiers.base import Model
from superconcept.classifiers.explanation import Explanation
from superconcept.core.corpus import Document
from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.evaluation.assessment.answers import Answers
from superconcept.evaluation.assessment.curves import curves_of
from superconcept.evaluation.assessment.documents import documents_to_score
from superconcept.evaluation.assessment.mistakes import confusion_table, error_table, mistakes_in
from superconcept.evaluation.assessment.scores import category_table, scores_with_intervals
from superconcept.evaluation.metric import DOMINANT_SHARE
from superconcept.evaluation.verdict import with_warnings
from superconcept.reports.evaluation import evaluation_page
from superconcept.reports.parts import Page
from superconcept.reports.reportable import Reportable
from superconcept.reports.wording import measure_name


@dataclass(frozen=True)
class Evaluation(Reportable):
    """How a model did on ``documents`` labelled documents that were new to it. Scores are fractions of 1.

    Attributes
    ----------
    metric : the key in ``scores`` that ``sentence`` goes by.
    scores : ``accuracy`` (or, with several labels, ``exact_match``), ``micro_precision``, ``micro_recall``,
        ``micro_f1``, ``macro_f1``, ``coverage`` (the share that got an answer) and
        ``expected_calibration_error``. An indexer adds its own.
    rare : a lone category, or the rarer of two. ``scores`` then has its ``rare_precision``, ``rare_recall``,
        ``average_precision`` and ``work_saved`` at 95% recall.
    intervals : the 95% interval of each score that counts decisions.
    categories : category, name, support, predicted, precision, recall and f1.
    confusions : how many ``documents`` had a ``label`` missed and another wrongly ``predicted``.
    errors : id, labels, predicted, the ``probability`` of the wrong decision, its ``explanation`` in a line,
        and the text; the most confident first, and those that only lack a label last.
    explanations : those of the first errors in full, by document id.
    precision_recall : at each threshold, over all categories or for the ``rare`` one.
    precision_coverage : at each threshold, the precision and the share of documents that get an answer.
    calibration : for bins of probability, its mean, the share that was ``right``, and the ``answers`` in it.
        The three curves are None for a model without probabilities.
    """

    corpus: str
    documents: int
    abstentions: int
    metric: str
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]] = field(repr=False)
    rare: str | None
    remarks: list[str] = field(repr=False)
    warnings: list[str]
    model: Model = field(repr=False)
    categories: pd.DataFrame = field(repr=False)
    confusions: pd.DataFrame = field(repr=False)
    errors: pd.DataFrame = field(repr=False)
    explanations: dict[str, Explanation] = field(repr=False)
    precision_recall: pd.DataFrame | None = field(repr=False)
    precision_coverage: pd.DataFrame | None = field(repr=False)
    calibration: pd.DataFrame | None = field(repr=False)

    @property
    def sentence(self) -> str:
        low, high = self.intervals[self.metric]
        return (
            f"On {self.documents:,} documents of {self.corpus}, {measure_name(self.metric)} is "
            f"{self.scores[self.metric]:.1%} (95% interval {low:.1%} to {high:.1%})."
        )

    @property
    def score_table(self) -> pd.DataFrame:
        """Each ``measure`` with its ``score``, and its interval from ``low`` to ``high`` if it has one."""
        rows = [(name, score, *self.intervals.get(name, (None, None))) for name, score in self.scores.items()]
        return pd.DataFrame(rows, columns=["measure", "score", "low", "high"])

    def __str__(self) -> str:
        return with_warnings("\n".join([self.sentence, *self.remarks]), self.warnings)

    def _page(self) -> Page:
        return evaluation_page(self)


def assess(
    model: Model, documents: Iterable[Document], corpus: str, options: EvaluationOptions
) -> Evaluation:
    """``corpus`` is what the result calls the documents."""
    scored, warnings = documents_to_score(model, documents, options.empty_labels)
    answers = Answers.of(model, scored)
    scores, intervals = scores_with_intervals(answers)
    curves = None
    if answers.probabilities is None:
        warnings.append("This model has no probabilities, so it has no curves. They need retraining.")
    else:
        curves = curves_of(answers, answers.probabilities)
        scores |= curves.scores | model.further_scores(
            answers.truth, answers.predicted, answers.probabilities
        )
    mistakes = list(mistakes_in(answers))
    errors, explanations = error_table(answers, mistakes, options.explained)
    is_macro = model.record.metric == measure_name("macro_f1")
    return Evaluation(
        corpus=corpus,
        documents=len(scored),
        abstentions=sum(answers.abstained),
        metric="macro_f1" if is_macro else "accuracy" if answers.single else "micro_f1",
        scores=scores,
        intervals=intervals,
        rare=answers.rare,
        remarks=_remarks(answers, scores),
        warnings=warnings,
        model=model,
        categories=category_table(answers),
        confusions=confusion_table(mistakes),
        errors=errors,
        explanations=explanations,
        precision_recall=curves.precision_recall if curves else None,
        precision_coverage=curves.precision_coverage if curves else None,
        calibration=curves.calibration if curves else None,
    )


def _remarks(answers: Answers, scores: dict[str, float]) -> list[str]:
    remarks, documents = [], len(answers.documents)
    if abstentions := sum(answers.abstained):
        remarks.append(
            f"The model abstained on {abstentions:,} documents, whose labels count as missed. It answered "
            f"{scores['coverage']:.1%}, with a precision of {scores['micro_precision']:.1%}."
        )
    if answers.rare is not None:
        flagged = sum(answers.rare in given for given in answers.predicted)
        remarks.append(
            f"It gives {answers.rare} to {flagged / documents:.1%} of the documents, which finds "
            f"{scores['rare_recall']:.1%} of those that have it, with a precision of "
            f"{scores['rare_precision']:.1%}."
        )
    elif (aim := answers.model.aim) is not None:
        reached = scores[f"micro_{aim.measure}"]
        remarks.append(f"It was trained for {aim.target:.0%} {aim.measure}, and has {reached:.1%} here.")
    ((commonest, count),) = Counter(map(frozenset, answers.truth)).most_common(1)
    if count / documents > DOMINANT_SHARE:
        answer = ", ".join(sorted(commonest)) or "none of the categories"
        remarks.append(f"Always answering {answer} is right for {count / documents:.1%} of the documents.")
    return remarks

"""Predicting, explaining and annotating."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from superconcept.classifiers.base import Answer, Model, labels_in
from superconcept.core.errors import InvalidInput
from superconcept.service import limits
from superconcept.service.limits import Name, Text
from superconcept.service.projects import Projects
from superconcept.text.tokens import tokenize

Top = Annotated[int, Field(ge=1, le=limits.MOST_CATEGORIES)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class PredictRequest(_Request):
    texts: list[Text] = Field(max_length=limits.MOST_TEXTS)
    top: Top | None = Field(None, description="Score this many most probable categories, not the predicted.")


class ExplainRequest(_Request):
    text: str = Field(max_length=limits.MOST_EXPLAINED_CHARACTERS)
    categories: list[Name] | None = Field(
        None, max_length=limits.MOST_CATEGORIES, description="Explain these, predicted or not."
    )
    top: Top = Field(10, description="How many pieces of evidence to give for each category.")


class AnnotateRequest(_Request):
    texts: list[Text] = Field(max_length=limits.MOST_TEXTS)
    nested: bool = Field(False, description="Also give the concepts inside a longer mention.")


class Score(BaseModel):
    category: str
    name: str
    probability: float


class Prediction(BaseModel):
    labels: list[str]
    abstained: bool = Field(description="True where a model that aims at a precision gives no answer.")
    scores: list[Score] | None = Field(description="Null for a model that has no probabilities.")


class Predictions(BaseModel):
    results: list[Prediction]


class Evidence(BaseModel):
    contribution: float
    kind: str
    name: str
    path: list[str] = Field(description="From the superconcept down to the concept in the text.")
    words: list[str]
    spans: list[tuple[int, int]] = Field(description="Where the words start and end, in code points.")


class ExplainedScore(BaseModel):
    category: str
    name: str
    score: float
    evidence: list[Evidence] = Field(description="The weightiest, for or against.")
    rest: float = Field(description="What the other evidence adds to the score.")


class Explained(BaseModel):
    labels: list[str]
    results: list[ExplainedScore]


class Mention(BaseModel):
    ontology: str
    concept: str
    name: str
    text: str
    start: int = Field(description="In code points.")
    end: int
    negated: bool


class TextMentions(BaseModel):
    mentions: list[Mention]


class Annotations(BaseModel):
    results: list[TextMentions]


def model_routes(projects: Projects) -> APIRouter:
    router = APIRouter(prefix="/v1/projects/{project_id}", tags=["Models"])

    @router.post("/predict")
    async def predict(project_id: str, asked: PredictRequest) -> Predictions:
        """Each text's labels, with their probabilities."""
        model = projects.model(project_id)
        return await projects.work_on(asked.texts, lambda: _predictions(model, asked))

    @router.post("/explain")
    async def explain(project_id: str, asked: ExplainRequest) -> Explained:
        """The words and concepts that add up to the score of each predicted category."""
        model = projects.model(project_id)
        return await projects.in_thread(lambda: _explained(model, asked))

    @router.post("/annotate")
    async def annotate(project_id: str, asked: AnnotateRequest) -> Annotations:
        """Where each text mentions the concepts of the model's ontologies."""
        model = projects.model(project_id)
        if not model.spaces:
            raise InvalidInput(f"The model {project_id} uses no ontology, so it has no concepts to find.")
        return await projects.work_on(asked.texts, lambda: _annotations(model, asked))

    return router


def _predictions(model: Model, asked: PredictRequest) -> Predictions:
    is_scored = model.has_probabilities or asked.top is not None
    if is_scored:
        answers = list(model.stream_answers(asked.texts, asked.top))
    else:
        answers = [Answer(labels, []) for labels in model.predict(asked.texts)]
    results = [
        Prediction(
            labels=labels_in(labels),
            abstained=labels is None,
            scores=[Score(**one._asdict()) for one in ranked] if is_scored else None,
        )
        for labels, ranked in answers
    ]
    return Predictions(results=results)


def _explained(model: Model, asked: ExplainRequest) -> Explained:
    explanation, results = model.explain(asked.text, asked.categories or None), []
    for category, score in explanation.scores.items():
        rows = explanation.evidence_for(category)[: asked.top]
        results.append(
            ExplainedScore(
                category=category,
                name=explanation.names.get(category, category),
                score=score,
                evidence=[Evidence(**row) for row in rows.to_dict("records")],
                rest=score - rows["contribution"].sum(),
            )
        )
    return Explained(labels=explanation.predicted, results=results)


def _annotations(model: Model, asked: AnnotateRequest) -> Annotations:
    tokens, results = tokenize(asked.texts), [TextMentions(mentions=[]) for _ in asked.texts]
    for ontology, space in model.spaces.items():
        matches = space.annotator.match(tokens, nested=asked.nested)
        rows = np.repeat(np.arange(len(results)), np.diff(matches.offsets))
        columns = rows, matches.concept, matches.start, matches.end, matches.negated
        for row, concept, start, end, negated in zip(*(column.tolist() for column in columns), strict=True):
            mention = Mention(
                ontology=ontology,
                concept=space.ids[concept],
                name=space.names[concept],
                text=asked.texts[row][start:end],
                start=start,
                end=end,
                negated=negated,
            )
            results[row].mentions.append(mention)
    return Annotations(results=results)

"""The routes of Annif's REST API that its clients need for suggestions, as its OpenAPI file gives them."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError

from superconcept.classifiers.base import Model
from superconcept.core.errors import InvalidInput
from superconcept.service.limits import MOST_ANNIF_DOCUMENTS, Name, Text
from superconcept.service.projects import Projects

FORM = "application/x-www-form-urlencoded"


class Settings(BaseModel):
    limit: int = Field(10, ge=0, lt=2**31, description="The most suggestions for a text.")
    threshold: float = Field(0.0, ge=0, le=1, description="The least score of a suggestion.")
    language: Name | None = Field(None, description="The language of the labels.")


class SuggestForm(Settings):
    text: Text


class Document(BaseModel):
    text: Text
    document_id: Name | None = None


class Batch(BaseModel):
    documents: list[Document] = Field(max_length=MOST_ANNIF_DOCUMENTS)


class Suggestion(BaseModel):
    uri: str = Field(description="The concept's id, or the category.")
    label: str
    notation: str | None = None
    score: float


class Suggestions(BaseModel):
    results: list[Suggestion]


class DocumentSuggestions(Suggestions):
    document_id: str | None


class Backend(BaseModel):
    backend_id: str


class Vocabulary(BaseModel):
    vocab_id: str
    languages: list[str]
    size: int
    loaded: bool = True


class Project(BaseModel):
    project_id: str
    name: str
    language: str
    backend: Backend
    vocab: Vocabulary
    vocab_language: str
    is_trained: bool = True
    modification_time: str | None


def annif_routes(projects: Projects, info: dict[str, str]) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["Annif's API"])
    form = {"required": True, "content": {FORM: {"schema": SuggestForm.model_json_schema()}}}

    @router.post("/projects/{project_id}/suggest", openapi_extra={"requestBody": form})
    async def suggest(project_id: str, request: Request) -> Suggestions:
        """The most probable subjects or categories of one text."""
        model, asked = projects.model(project_id), await _form_of(request)
        (results,) = await projects.work_on([asked.text], lambda: _suggested(model, [asked.text], asked))
        return Suggestions(results=results)

    @router.post("/projects/{project_id}/suggest-batch")
    async def suggest_batch(
        project_id: str, batch: Batch, settings: Annotated[Settings, Query()]
    ) -> list[DocumentSuggestions]:
        """The same for several texts."""
        model, texts = projects.model(project_id), [document.text for document in batch.documents]
        suggested = await projects.work_on(texts, lambda: _suggested(model, texts, settings))
        pairs = zip(batch.documents, suggested, strict=True)
        return [DocumentSuggestions(document_id=one.document_id, results=results) for one, results in pairs]

    @router.post("/projects/{project_id}/learn", include_in_schema=False)
    async def learn(project_id: str) -> None:
        projects.model(project_id)
        raise HTTPException(403, "A served model does not learn. Train it again with the new documents.")

    @router.get("/")
    async def show_info() -> dict[str, str]:
        """The service's title and version."""
        return info

    @router.get("/projects")
    async def list_projects() -> dict[str, list[Project]]:
        """The served models, under the key projects."""
        return {"projects": [_project(id, model) for id, model in projects.models.items()]}

    @router.get("/projects/{project_id}")
    async def show_project(project_id: str) -> Project:
        return _project(project_id, projects.model(project_id))

    @router.get("/vocabs")
    async def list_vocabs() -> dict[str, list[Vocabulary]]:
        """Each model's categories are a vocabulary, which has the model's id."""
        return {"vocabs": [_project(id, model).vocab for id, model in projects.models.items()]}

    return router


async def _form_of(request: Request) -> SuggestForm:
    """FastAPI's own forms take an empty text for a missing one, which Annif does not."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != FORM:
        raise InvalidInput(f"Send the text as a form, with the header Content-Type: {FORM}.")
    try:
        fields = parse_qsl((await request.body()).decode(), keep_blank_values=True, errors="strict")
        return SuggestForm.model_validate(dict(fields))
    except UnicodeDecodeError as error:
        raise InvalidInput("The form is not in UTF-8.") from error
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error


def _suggested(model: Model, texts: list[str], settings: Settings) -> list[list[Suggestion]]:
    if settings.language and settings.language != model.language:
        raise InvalidInput(f"The model has no labels in {settings.language!r}, only in {model.language!r}.")
    if not settings.limit:
        return [[] for _ in texts]
    return [
        [
            Suggestion(uri=category, label=name, score=probability)
            for category, name, probability in ranked
            if probability >= settings.threshold
        ]
        for ranked in model.rank(texts, settings.limit)
    ]


def _project(id: str, model: Model) -> Project:
    return Project(
        project_id=id,
        name=id,
        language=model.language,
        backend=Backend(backend_id=f"superconcept-{model.kind}"),
        vocab=Vocabulary(vocab_id=id, languages=[model.language], size=len(model.categories)),
        vocab_language=model.language,
        modification_time=model.record.created,
    )

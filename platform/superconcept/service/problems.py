"""Errors as problem details (RFC 9457), which Annif's clients expect too."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from superconcept.core.errors import NotFound, SuperconceptError, Unavailable
from superconcept.reports.wording import shortened

MEDIA_TYPE = "application/problem+json"
_LONGEST_DETAIL = 1_000  # characters, since a message may quote the request
_TOO_LARGE = {"too_long", "string_too_long"}  # pydantic's names for these faults


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


# For the OpenAPI description. It takes the place of FastAPI's 422, which is never sent.
DESCRIPTION: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "400 for bad input, 401 or 403 for no access, 404 for a wrong name, 413 past a limit",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    writable = shortened(detail, _LONGEST_DETAIL).encode(errors="backslashreplace").decode()
    content = Problem(title=HTTPStatus(status).phrase, status=status, detail=writable)
    return Response(content.model_dump_json(), status, headers, MEDIA_TYPE)


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(SuperconceptError)
    async def ours(request: Request, error: SuperconceptError) -> Response:
        status = 404 if isinstance(error, NotFound) else 503 if isinstance(error, Unavailable) else 400
        return problem(status, error.worded(lambda option: f"the field {option}"))

    @app.exception_handler(HTTPException)
    async def of_http(request: Request, error: HTTPException) -> Response:
        advice = ". /openapi.json lists the routes." if error.status_code in (404, 405) else ""
        return problem(error.status_code, error.detail + advice, error.headers)

    @app.exception_handler(RequestValidationError)
    async def of_validation(request: Request, error: RequestValidationError) -> Response:
        faults = error.errors()
        status = 413 if any(fault["type"] in _TOO_LARGE for fault in faults) else 400
        return problem(status, " ".join(map(_described, faults[:5])))


def _described(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not valid JSON: {fault['ctx']['error']}, at character {fault['loc'][-1]}."
    if fault["loc"] == ("body",):
        return "The body must be a JSON object, sent with the header Content-Type: application/json."
    place = ".".join(str(part) for part in fault["loc"] if part not in ("body", "query"))
    return f"{place}: {fault['msg']}."

"""The application: its routes, behind the guard."""

from importlib.metadata import version

from fastapi import FastAPI

from superconcept.service import problems
from superconcept.service.annif import annif_routes
from superconcept.service.guard import Guard
from superconcept.service.projects import Projects
from superconcept.service.routes import model_routes


def create_app(projects: Projects, token: str | None = None) -> FastAPI:
    """An ASGI application. Without a ``token``, it answers only requests that are addressed to localhost."""
    info = {"title": "superconcept", "version": version("superconcept")}
    app = FastAPI(
        title=info["title"],
        version=info["version"],
        summary="Saved classifiers and subject indexers. A model's project id is its file's stem.",
        responses=problems.DESCRIPTION,
        docs_url=None,  # these two pages would load scripts from another host
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.include_router(annif_routes(projects, info))
    app.include_router(model_routes(projects))

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the models are loaded. It needs no token."""
        return {"status": "ok"}

    problems.answer_with_problems(app)
    app.add_middleware(Guard, token=token)
    return app

"""The models that are served. A request names one by its project id, and never names a file."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from superconcept.classifiers.base import Model
from superconcept.classifiers.saving import load_model
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.parallel import cores

Result = TypeVar("Result")

# A few abstracts take about as long as handing them to a thread would, so they are answered at once.
QUICK_TEXTS, QUICK_CHARACTERS = 4, 10_000


class Projects:
    """Models by project id, and the threads that do their longer work."""

    def __init__(self, models: Mapping[str, Model]) -> None:
        self.models = models
        self._threads = ThreadPoolExecutor(cores())

    @classmethod
    def from_files(cls, paths: Iterable[Path]) -> "Projects":
        """A model's id is its file's stem."""
        files: dict[str, Path] = {}
        for path in paths:
            if (other := files.setdefault(path.stem, path)) != path:
                raise InvalidInput(f"{other} and {path} would both be the project {path.stem}. Rename one.")
        return cls({id: load_model(path) for id, path in files.items()})

    def model(self, id: str) -> Model:
        if id not in self.models:
            raise NotFound(f"There is no project {id!r:.60}. The projects are {listing(self.models)}.")
        return self.models[id]

    def warm_up(self) -> None:
        """Load compiled code now, so that the first request does not wait for it."""
        for model in self.models.values():
            texts = [" ".join(model.names[:3])]
            model.predict(texts)
            if model.has_probabilities:
                model.rank(texts)

    async def work_on(self, texts: Sequence[str], work: Callable[[], Result]) -> Result:
        """Do ``work`` without holding up other requests for long."""
        if len(texts) <= QUICK_TEXTS and sum(map(len, texts)) <= QUICK_CHARACTERS:
            return work()
        return await self.in_thread(work)

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

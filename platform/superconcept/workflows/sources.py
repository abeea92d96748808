"""What an argument stands for: a file, else a stored name, else a named data set; or data in memory."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.paths import StoredName
from superconcept.graph.database import Database
from superconcept.graph.store import clearing, names
from superconcept.graph.store.names import Kind, Stored
from superconcept.workflows.stamps import stamp


class Lookup:
    """``reusable`` is what is stored already from the same source and options, under a name that will do."""

    def __init__(
        self, database: Database, kind: Kind, source: Any, name: str | None, options: dict[str, Any]
    ) -> None:
        if isinstance(source, list | tuple) and len(source) == 1 and isinstance(source[0], str | os.PathLike):
            source = source[0]
        self.source, self.name = source, str(kind)
        self.stored: Stored | None = None
        self.data_set: str | None = None
        self.stamp: str | None = None
        self.is_folder = False
        clearing.sweep(database)
        self.others = names.listed(database, kind)
        self._options = {option: value for option, value in options.items() if value is not None}
        if isinstance(source, StoredName):
            self._find_name(kind, str(source))
        elif isinstance(source, str | os.PathLike):
            path = Path(source).expanduser()
            self.name = _stem(path)
            # Path's own tests raise on a name that is too long for a file.
            self.is_folder = kind == "corpus" and os.path.isdir(path)  # noqa: PTH112
            if os.path.isfile(path):  # noqa: PTH113
                self.source, self.stamp = path, stamp(path.name, self._options, files=[path])
            elif not self.is_folder:
                self._find_name(kind, os.fspath(source))
        elif kind == "ontology" and isinstance(source, list | tuple) and source:
            self._find_files(source)
        self.name = self.name if name is None else name
        names.check_name(self.name)
        same = [other for other in self.others if self.stamp and other.source == self.stamp]
        if self.stored and all(self.stored.summary.get(option) == v for option, v in self._options.items()):
            same = [self.stored]
        self.reusable = next((other for other in same if name in (None, other.name)), None)

    def _find_files(self, sources: Sequence[Any]) -> None:
        """Several files make one ontology. A named data set among them stands for its own."""
        from superconcept.formats import datasets

        files = []
        for source in sources:
            if not isinstance(source, str | os.PathLike):
                raise InvalidInput(f"Only files can be loaded together, not {source!r:.60}.")
            if os.path.isfile(path := Path(source).expanduser()):  # noqa: PTH113
                files.append(path)
            elif isinstance(source, str) and source in datasets.ONTOLOGIES:
                progress.say(datasets.terms_of_use(source))
                files += datasets.files(source)
            else:
                raise NotFound(f"There is no file at {path}. To add to a stored ontology, export it first.")
        self.source, self.name = files, _stem(Path(sources[0]))
        self.stamp = stamp([file.name for file in files], self._options, files=files)

    def _find_name(self, kind: Kind, name: str) -> None:
        self.name = name
        self.stored = next((other for other in self.others if other.name == name), None)
        if self.stored:
            own = self.stored.summary.get("language")
            wrong = self._options.keys() - {"language"} if kind == "corpus" else set()
            if wrong or self._options.get("language", own) != own:
                raise InvalidInput(
                    f"{name} is stored already, and {listing(wrong or ['language'])} only applies as a file "
                    "is read. Give the file instead."
                )
            return
        from superconcept.formats import datasets

        data_sets = datasets.ONTOLOGIES if kind == "ontology" else datasets.CORPORA
        if name not in data_sets:
            known = listing(dict.fromkeys([*(other.name for other in self.others), *data_sets]), 12)
            raise NotFound(
                f"{name!r} is not a file, a stored {kind} or a named data set. The names are {known}."
            )
        if kind == "corpus":
            datasets.require_no_options(name, self._options)
        self.data_set, self.stamp = name, stamp(name, self._options, files=datasets.files(name))


def _stem(path: Path) -> str:
    name = Path(os.path.abspath(path)).name  # noqa: PTH100 (resolving would follow links to another name)
    stem = Path(name.removesuffix(".gz")).stem.removesuffix(".tar")
    return "".join(c if c.isprintable() else "_" for c in stem)[:100].strip() or "data"

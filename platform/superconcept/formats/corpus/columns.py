"""Which column of a table holds the ids, the titles, the texts, the labels and the splits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from superconcept.core.errors import InvalidInput, listing
from superconcept.formats.sources import shown
from superconcept.formats.tables import column_key

# By role, as column keys, the likelier name first.
USUAL_NAMES = {
    "id": "id docid documentid pmid uid identifier articleid textid utuniquewosid",
    "title": "title headline articletitle documenttitle",
    "text": "text abstract body content contents fulltext abstracttext bodytext documenttext commenttext "
    "document doc article sentence review message description summary",
    "label": "labels label categories category classes class target targets topics topic tags tag subjects "
    "subjecturis cats sentiment authorkeywords",
    "split": "split partition subset set datasplit",
}


@dataclass(frozen=True)
class Columns:
    """The columns that the user asked for, and the names to look for otherwise, both by role.

    A column is asked for by its name or its position from 1. An empty name says that there is none.
    """

    asked: Mapping[str, str]
    usual: Mapping[str, str]
    needed: tuple[str, ...] = ("text",)

    def find(self, columns: Sequence[str]) -> dict[str, int]:
        """The index of each role's column."""
        found = {role: index_of(name, columns) for role, name in self.asked.items()}
        roles = {role: at for role, at in found.items() if at is not None}
        keys = [column_key(column) for column in columns]
        for role, names in self.usual.items():
            if role not in self.asked:
                usual = [keys.index(name) for name in names.split() if name in keys]
                if free := [at for at in usual if at not in roles.values()]:
                    roles[role] = free[0]
        return roles

    def score(self, row: Sequence[str]) -> int:
        """How much a row looks like the header. A position fits any row, so it says nothing."""
        by_name = Columns({r: name for r, name in self.asked.items() if not name.isdecimal()}, self.usual)
        return sum(2 if role in by_name.asked else 1 for role in by_name.find(row))

    def require(self, name: str, columns: Sequence[str], flags: Sequence[int] = ()) -> None:
        """Refuse a table without a column that is needed or asked for. ``flags`` are columns of labels."""
        roles = self.find(columns)
        has_unused = any(column and at not in (*roles.values(), *flags) for at, column in enumerate(columns))
        found = {*roles, "label"} if flags else set(roles)
        # Titles alone make a corpus, unless another column may be the text.
        if "title" in roles and not self.asked.get("text") and ("text" in self.asked or not has_unused):
            found.add("text")
        wanted = [*(role for role, name in self.asked.items() if name), *self.needed]
        missing = [role for role in wanted if role not in found]
        if missing:
            role = missing[0]
            raise InvalidInput(
                f"{name} has no column named {self.asked.get(role) or role!r}; it has "
                f"{listing(map(shown, filter(None, columns)), 20)}.",
                f"{role}_column",
                f"Give the one that holds the {role}s, by its name or its position from 1, with {{}}.",
            )
        for at in (*roles.values(), *flags):
            if columns[at] and columns.count(columns[at]) > 1:
                raise InvalidInput(f"{name} has two columns named {shown(columns[at])}. Rename one.")


def index_of(wanted: str, columns: Sequence[str]) -> int | None:
    """Where the column of this name is, or else the one at this position."""
    if not wanted:
        return None
    if wanted in columns:
        return columns.index(wanted)
    keys = [column_key(column) for column in columns]
    if (key := column_key(wanted)) and key in keys:
        return keys.index(key)
    positions = [str(position) for position in range(1, len(columns) + 1)]
    return positions.index(wanted) if wanted in positions else None

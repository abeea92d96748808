"""A text's candidate subjects, each with the signals that it is ranked by."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.precedents import COUNTS, Precedents
from superconcept.indexing.reading import Reading
from superconcept.indexing.thesaurus import Links, Wordings

# The signals, by the kind of evidence that they express. Each is 0 where there is no such evidence.
EVIDENCE = {
    "mention": (
        *("mentioned", "mentions", "relative_mentions", "in_title", "earliness", "mention_lift"),
        *("matched", "wording", "full_wording", "relative_wording"),
    ),
    "term": ("linear", "relative_linear", "associations", "relative_associations"),
    "document": ("votes", "root_votes", "relative_votes", "closest_votes"),
    "concept": ("children", "mentioned_children", "parents", "related"),
    "subject": ("companions",),
}
_OF_TEXT = (
    "rivals",
    "length",
    "similarity",
    "best_votes",
    "best_linear",
    "best_associations",
    "best_wording",
)
SIGNALS = (
    "constant",
    *(name for names in EVIDENCE.values() for name in names),
    *COUNTS,
    "narrower",
    *_OF_TEXT,
)

# How many candidates each source proposes. Twice as many gained under a tenth of a point in development.
_PROPOSALS = {"mentions": 100, "votes": 50, "linear": 40, "associations": 15, "companions": 15, "children": 8}
_MOST_WORDINGS, _LEAST_WORDING = 15, 0.5
_SCORED = 100  # concepts that keep their score from each source; for the others it counts as 0
_MOST_MENTIONED = 1_000
_CLOSEST = 8  # neighbours
_LIKELIEST = 12  # concepts, by a first guess, that lend their score to the concepts linked to them


class Scores(NamedTuple):
    """A row for each text."""

    by_source: dict[str, Cells]  # by concept; a source that proposes candidates has its greatest first
    neighbours: Cells  # by training document
    likeliest: Cells  # by concept


class Sources(NamedTuple):
    """All that proposes and describes candidates."""

    links: Links
    wordings: Wordings
    precedents: Precedents

    @property
    def size(self) -> int:
        """The number of concepts."""
        return len(self.links.parents.starts) - 1

    def scores(self, reading: Reading, vectors: Cells) -> Scores:
        precedents, links, size = self.precedents, self.links, self.size

        def through(left: Cells, right: Cells) -> Cells:
            return rows.product(left, right, size, _SCORED)

        neighbours = precedents.neighbours(vectors)
        votes = through(rows.shares(neighbours, 2), precedents.subjects)
        linear = through(vectors, precedents.weights)
        precision = precedents.counts[COUNTS.index("mention_precision")]
        mentioned = rows.with_values(reading.mentions, precision[reading.mentions.columns])
        guess = rows.joined(rows.joined(votes, mentioned), rows.with_values(linear, linear.values**2 / 2))
        likeliest = rows.greatest(rows.merged(guess, True), _LIKELIEST)
        by_source = {
            "mentions": rows.greatest(reading.mentions, _MOST_MENTIONED),
            "in_title": reading.in_title,
            "earliness": reading.earliness,
            "wording": self.wordings.coverage(reading.features),
            "votes": votes,
            "closest_votes": through(rows.shares(rows.leading(neighbours, _CLOSEST), 3), precedents.subjects),
            "linear": linear,
            "associations": through(vectors, precedents.associations),
            "companions": through(likeliest, precedents.companions),
            "children": through(likeliest, links.parents),
            "parents": through(likeliest, links.children),
            "related": through(likeliest, links.related),
            "mentioned_children": through(mentioned, links.parents),
        }
        return Scores(by_source, neighbours, likeliest)

    def candidates(self, scores: Scores) -> Cells:
        """Texts x concepts. Without labelled documents, only what the text itself names."""
        wordings = rows.leading(scores.by_source["wording"], _MOST_WORDINGS)
        proposals = [rows.selected(wordings, wordings.values >= _LEAST_WORDING)]
        sources = _PROPOSALS if self.precedents.documents else ["mentions"]
        proposals += [rows.leading(scores.by_source[source], _PROPOSALS[source]) for source in sources]
        return rows.merged(reduce(rows.joined, proposals), False)

    def signals(self, reading: Reading, scores: Scores, candidates: Cells) -> NDArray[np.float32]:
        """``SIGNALS`` x candidates. All are small numbers, so that a linear model can weigh them too."""
        text, concept, size = rows.row_numbers(candidates), candidates.columns, self.size
        signals = {name: rows.values_at(own, candidates, size) for name, own in scores.by_source.items()}
        for name in ("mentions", "votes", "linear", "associations", "wording"):
            signals[f"best_{name}"] = best = rows.first_values(scores.by_source[name])[text]
            signals[f"relative_{name}"] = signals[name] / (best + 1e-6)
        signals.update(zip(COUNTS, self.precedents.counts[:, concept], strict=True))
        mentioned, children = np.sign(signals["mentions"]), self.links.children.starts
        signals.update(
            constant=np.ones_like(mentioned),
            mentioned=mentioned,
            mentions=np.log1p(signals["mentions"]),
            in_title=np.sign(signals["in_title"]),
            mention_lift=signals["mention_lift"] * mentioned,
            matched=np.maximum(mentioned, signals["wording"] ** 2),
            full_wording=signals["wording"] ** 4,
            root_votes=np.sqrt(signals["votes"]),
            narrower=np.log1p(children[concept + 1] - children[concept], dtype=np.float32),
            rivals=np.log1p(rows.sizes(reading.mentions), dtype=np.float32)[text],
            length=np.log1p(rows.sizes(reading.features), dtype=np.float32)[text],
            similarity=rows.first_values(scores.neighbours)[text],
        )
        return np.array([signals[name] for name in SIGNALS], np.float32)

"""What a candidate is ranked by."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.candidates import Scores, Sources, propose, score_concepts
from superconcept.indexing.reading import Reading


class Signals(NamedTuple):
    """All are small numbers, so that a linear model can weigh them too. Counts are taken as logarithms.

    Most are named after a field of ``Scores`` or ``SubjectRecord``. ``best`` is the text's greatest score
    from a source, and ``relative`` the candidate's share of that.
    """

    constant: np.float32
    mentioned: np.float32
    mentions: np.float32
    relative_mentions: np.float32
    in_title: np.float32
    earliness: np.float32
    mention_lift: np.float32
    matched: np.float32  # 1 for a mention, and less for part of a label
    wording: np.float32
    full_wording: np.float32
    relative_wording: np.float32
    linear: np.float32
    relative_linear: np.float32
    associations: np.float32
    relative_associations: np.float32
    votes: np.float32
    root_votes: np.float32
    relative_votes: np.float32
    closest_votes: np.float32
    children: np.float32
    mentioned_children: np.float32
    parents: np.float32
    related: np.float32
    companions: np.float32
    documents: np.float32
    mentioning: np.float32
    mention_precision: np.float32
    title_precision: np.float32
    mention_recall: np.float32
    narrower: np.float32  # the concept's number of children
    rivals: np.float32  # the number of concepts that the text mentions
    length: np.float32
    similarity: np.float32  # to the nearest labelled document
    best_votes: np.float32
    best_linear: np.float32
    best_associations: np.float32
    best_wording: np.float32


SIGNALS = Signals._fields
_SIGNAL_COUNT = len(SIGNALS)
# The more concepts a text mentions, the likelier it is to have the parts of other labels by chance.
_MENTIONS_THAT_HALVE_TRUST = 2  # the best of 1, 2, 4 and 8 on development titles and abstracts together
_OF_MENTIONS = ("mentioned", "mentions", "relative_mentions", "in_title", "earliness", "mention_lift")
# The signals that express each kind of evidence. They are 0 where there is none of that kind.
EVIDENCE = {
    "mention": (*_OF_MENTIONS, "matched", "wording", "full_wording", "relative_wording"),
    "term": ("linear", "relative_linear", "associations", "relative_associations"),
    "document": ("votes", "root_votes", "relative_votes", "closest_votes"),
    "concept": ("children", "mentioned_children", "parents", "related"),
    "subject": ("companions",),
}


@njit(cache=True, nogil=True)
def describe_candidates(
    sources: Sources, reading: Reading, vectors: Cells
) -> tuple[Cells, NDArray[np.float32]]:
    """Texts x concepts of candidates, and their signals.

    One compiled call, since returning each step's arrays to Python would double the time for one text. Numba
    renews its cache of this only when this file changes, so touch it after changing what it calls.
    """
    scores = score_concepts(sources, reading, vectors)
    candidates = propose(scores, len(sources.precedents.subjects.starts) > 1)
    return candidates, signals_of(sources, reading, scores, candidates)


@njit(cache=True, nogil=True)
def signals_of(sources: Sources, reading: Reading, scores: Scores, candidates: Cells) -> NDArray[np.float32]:
    """``SIGNALS`` x the cells of ``candidates``."""
    record, child_starts = sources.precedents.record, sources.links.children.starts
    size = len(child_starts) - 1
    mentions = rows.values_at(reading.mentions, candidates, size)
    in_title = rows.values_at(reading.in_title, candidates, size)
    earliness = rows.values_at(reading.earliness, candidates, size)
    wording = rows.values_at(scores.wording, candidates, size)
    linear = rows.values_at(scores.linear, candidates, size)
    associations = rows.values_at(scores.associations, candidates, size)
    votes = rows.values_at(scores.votes, candidates, size)
    closest_votes = rows.values_at(scores.closest_votes, candidates, size)
    children = rows.values_at(scores.children, candidates, size)
    mentioned_children = rows.values_at(scores.mentioned_children, candidates, size)
    parents = rows.values_at(scores.parents, candidates, size)
    related = rows.values_at(scores.related, candidates, size)
    companions = rows.values_at(scores.companions, candidates, size)

    table = np.empty((_SIGNAL_COUNT, len(candidates.columns)), np.float32)
    for text in range(len(candidates.starts) - 1):
        best_mentions, best_wording = _best(scores.mentions, text), _best(scores.wording, text)
        best_linear, best_associations = _best(scores.linear, text), _best(scores.associations, text)
        best_votes, similarity = _best(scores.votes, text), _best(scores.neighbours, text)
        rivals, length = _log_size(reading.mentions.starts, text), _log_size(reading.features.starts, text)
        mention_count = reading.mentions.starts[text + 1] - reading.mentions.starts[text]
        trust = np.float32(_MENTIONS_THAT_HALVE_TRUST / (_MENTIONS_THAT_HALVE_TRUST + mention_count))
        for at in range(candidates.starts[text], candidates.starts[text + 1]):
            concept, mentioned = candidates.columns[at], np.sign(mentions[at])
            signals = Signals(
                constant=np.float32(1),
                mentioned=mentioned,
                mentions=np.log1p(mentions[at]),
                relative_mentions=_share(mentions[at], best_mentions),
                in_title=np.sign(in_title[at]),
                earliness=earliness[at],
                mention_lift=record.mention_lift[concept] * mentioned,
                matched=max(mentioned, np.square(wording[at]) * trust),
                wording=wording[at],
                full_wording=np.square(np.square(wording[at])),
                relative_wording=_share(wording[at], best_wording),
                linear=linear[at],
                relative_linear=_share(linear[at], best_linear),
                associations=associations[at],
                relative_associations=_share(associations[at], best_associations),
                votes=votes[at],
                root_votes=np.sqrt(votes[at]),
                relative_votes=_share(votes[at], best_votes),
                closest_votes=closest_votes[at],
                children=children[at],
                mentioned_children=mentioned_children[at],
                parents=parents[at],
                related=related[at],
                companions=companions[at],
                documents=record.documents[concept],
                mentioning=record.mentioning[concept],
                mention_precision=record.mention_precision[concept],
                title_precision=record.title_precision[concept],
                mention_recall=record.mention_recall[concept],
                narrower=_log_size(child_starts, np.int64(concept)),
                rivals=rivals,
                length=length,
                similarity=similarity,
                best_votes=best_votes,
                best_linear=best_linear,
                best_associations=best_associations,
                best_wording=best_wording,
            )
            for row, value in enumerate(signals):
                table[row, at] = value
    return table


@njit(cache=True, nogil=True)
def _best(scores: Cells, text: int) -> np.float32:
    first = scores.starts[text]
    return scores.values[first] if first < scores.starts[text + 1] else np.float32(0)


@njit(cache=True, nogil=True)
def _share(score: np.float32, best: np.float32) -> np.float32:
    return score / best if best else np.float32(0)


@njit(cache=True, nogil=True)
def _log_size(starts: NDArray[np.int64], row: rows.Count) -> np.float32:
    return np.log1p(np.float32(starts[row + 1] - starts[row]))

"""Links that say only that a concept is somewhere above another."""

from collections.abc import Iterable, Sequence

from superconcept.core.ontology import Concept


def add_unimplied_links(concepts: Iterable[Concept], pairs: Sequence[tuple[str, str]]) -> None:
    """Make a broader link of each pair of a lower and a higher id, unless other links lead there already.

    So a file that lists every ancestor gives the distances of one that lists only the parents.
    """
    if not pairs:
        return
    by_id = {concept.id: concept for concept in concepts}
    undecided: dict[str, list[str]] = {}
    for below, above in dict.fromkeys(pairs):
        if below in by_id:
            undecided.setdefault(below, []).append(above)
    upwards = {key: [*concept.broader, *undecided.get(key, ())] for key, concept in by_id.items()}
    for key, candidates in undecided.items():
        parents = by_id[key].broader
        if len(upwards[key]) == 1:
            parents += candidates
            continue
        reached = {key}
        for parent in parents:
            _climb(parent, upwards, reached)
        implied = set(reached)
        for candidate in candidates:
            for parent in upwards.get(candidate, ()):
                _climb(parent, upwards, implied)
        # Those that nothing implies come first. Of the rest, only members of a cycle can still be needed.
        for candidate in sorted(candidates, key=implied.__contains__):
            if candidate not in reached:
                parents.append(candidate)
                _climb(candidate, upwards, reached)
        upwards[key] = parents


def _climb(start: str, upwards: dict[str, list[str]], reached: set[str]) -> None:
    """Add a concept and all above it to ``reached``, without going on from any that is there already."""
    waiting = [start]
    while waiting:
        if (key := waiting.pop()) not in reached:
            reached.add(key)
            waiting += upwards.get(key, ())

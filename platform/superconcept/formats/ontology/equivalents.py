"""Classes that are declared to be the same."""

from collections.abc import Sequence

from superconcept.core.ontology import Concept

EQUIVALENT = "equivalent"  # the kind of the related link between them


def share_parents(concepts: Sequence[Concept], pairs: Sequence[tuple[str, str]]) -> None:
    """Link the two concepts of each pair of ids, and give each the parents of all that it is equal to."""
    if not pairs:
        return
    import networkx as nx

    by_id = {concept.id: concept for concept in concepts}
    for one, other in pairs:
        if one in by_id:
            by_id[one].related.append((EQUIVALENT, other))
    for group in nx.connected_components(nx.Graph(pairs)):
        members = [by_id[key] for key in sorted(group) if key in by_id]
        parents = dict.fromkeys(p for member in members for p in member.broader if p not in group)
        for member in members:
            member.broader += parents

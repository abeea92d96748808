"""Clustering a corpus with and without concepts, describing the clusters and giving a verdict."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.clustering.kmeans import Repeats, cluster, titles_summarise, weighted
from superconcept.clustering.measures import measures, nmi, purity_gain
from superconcept.core import progress
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import SuperconceptError, listing
from superconcept.core.records import Experiment, Run
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.verdict import outcome_of, with_warnings
from superconcept.features.space import ConceptSpace
from superconcept.features.spheres import membership
from superconcept.features.weighting import Counts, document_frequency, generalise

VECTORS = ("hybrid", "concepts", "terms")
MOST_CLUSTERS, MOST_REPEATS = 5_000, 1_000
_DESCRIBING = 5  # concepts or terms for each cluster


@dataclass(frozen=True)
class Options:
    k: int | None = None
    vectors: str = "hybrid"
    depth: Depth = "all"
    titles: bool | None = None
    repeats: int = 20
    seed: int = 0

    def __post_init__(self) -> None:
        if self.vectors not in VECTORS:
            raise SuperconceptError(
                f"There are no {self.vectors!r} vectors. Choose one of {listing(VECTORS)}."
            )
        ranges = {"k": (2, MOST_CLUSTERS), "repeats": (2, MOST_REPEATS), "seed": (0, 2**63)}
        for name, (least, most) in ranges.items():
            value = getattr(self, name)
            if not (
                (name, value) == ("k", None)
                or (isinstance(value, int | np.integer) and least <= value <= most)
            ):
                raise SuperconceptError(f"{name} is {value!r}. Give a whole number from {least} to {most:,}.")


@dataclass(frozen=True)
class ClusterVerdict:
    """Mean purity with concepts against words alone. The figures are None where there is nothing to score."""

    sentence: str
    configuration: dict[str, Any]
    warnings: list[str]
    metric: str = "purity"
    baseline: float | None = None
    score: float | None = None
    gain_low: float | None = None
    gain_high: float | None = None
    outcome: str | None = None
    helps: bool = False

    def __str__(self) -> str:
        return with_warnings(self.sentence, self.warnings)


def generalised(counts: Counts, space: ConceptSpace, depth: Depth) -> Counts:
    steps = resolve_depth(depth, space.max_depth)
    return Counts(*(generalise(part, space.hierarchy, steps) for part in (counts.whole, counts.title)))


def single_labels(labels: Sequence[tuple[str, ...]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The documents that have exactly one label, and its number."""
    rows = np.flatnonzero([len(some) == 1 for some in labels])
    return rows, pd.factorize(pd.Series([labels[row][0] for row in rows.tolist()], dtype=object))[0]


def run_clustering(data: Dataset, corpus: str, options: Options) -> Experiment:
    """Cluster on words alone, with each ontology, and with all of them. Labels only score the result."""
    if options.vectors == "concepts" and not data.spaces:
        raise SuperconceptError("Concept vectors need an ontology. Name one, or cluster on terms.")
    everyone = np.arange(len(data.ids))
    shaping = data.shaped_an_ontology(everyone, data.groups(everyone))
    rows, categories = single_labels(
        [() if used else own for own, used in zip(data.labels, shaping, strict=True)]
    )
    scored = len(set(categories.tolist())) > 1
    k = _number_of_clusters(options.k, len(data.ids), int(categories.max()) + 1 if scored else None)
    concepts = {
        name: generalised(data.counts.concepts[name], s, options.depth) for name, s in data.spaces.items()
    }
    titles = titles_summarise(data.counts.words) if options.titles is None else options.titles
    blocks = {name: weighted(counts, titles) for name, counts in concepts.items()}
    words = weighted(data.counts.words, titles)

    plans: list[tuple[str, tuple[str, ...]]] = [("terms", ())]
    if blocks and options.vectors != "terms":
        plans += dict.fromkeys((options.vectors, some) for some in [*zip(blocks), tuple(blocks)])
    runs, results = [], []
    with progress.step(f"Clustering {corpus}", len(plans)) as advance:
        for vectors, some in plans:
            # The ontologies together weigh as much as the words.
            parts = [words] * (vectors != "concepts") + [blocks[name] / len(some) ** 0.5 for name in some]
            name = " + ".join(["words"] * (vectors != "concepts") + list(some))
            if not any(part.nnz for part in parts):
                raise SuperconceptError(
                    f"No two documents of {corpus} share a feature of {name} to cluster by."
                )
            results.append(result := cluster(parts, k, options.repeats, options.seed))
            scores = _scores(result, rows, categories if scored else None)
            configuration = {
                **asdict(options),
                "k": k,
                "titles": titles,
                "vectors": vectors,
                "ontologies": list(some),
            }
            best = result.clusters[result.cohesion.argmax()]
            predictions = {id: [str(number)] for id, number in zip(data.ids, best.tolist(), strict=True)}
            metric = "purity" if scored else "stability"
            runs.append(Run(name, configuration, metric, scores[metric], scores, predictions))
            advance(1)

    warnings = _warnings(data, concepts, parts, len(rows) if scored else 0, k - len(set(best.tolist())))
    if shaping.any():
        warnings.append(
            f"{shaping.sum():,} documents are not scored, since their labels helped to make the ontology."
        )
    verdict = _verdict(runs, [r.clusters[:, rows] for r in results], categories if scored else None, warnings)
    tables = {
        "table": pd.DataFrame([{"name": run.name, **run.scores} for run in runs]),
        "clusters": _describe(data, concepts, best),
    }
    truth = {id: list(labels) for id, labels in zip(data.ids, data.labels, strict=True) if labels}
    summary = {"sentence": verdict.sentence, "verdict": asdict(verdict)}
    return Experiment("cluster", corpus, runs, summary, tables, truth)


def _number_of_clusters(k: int | None, documents: int, categories: int | None) -> int:
    k = int(k or min(categories or np.clip(round((documents / 2) ** 0.5), 2, 30), MOST_CLUSTERS))
    if k > documents:
        raise SuperconceptError(f"{documents:,} documents cannot make {k:,} clusters. Choose a smaller k.")
    return k


def _scores(result: Repeats, rows: NDArray, categories: NDArray | None) -> dict[str, float]:
    """Means over the repeats. Stability is the NMI between one repeat and the next."""
    scores = {}
    if categories is not None:
        each = pd.DataFrame([measures(clusters[rows], categories) for clusters in result.clusters])
        scores = {"purity": each["purity"].mean(), "purity_sd": each["purity"].std(), **each.mean().to_dict()}
    scores["stability"] = np.mean([nmi(*pair) for pair in pairwise(result.clusters)])
    return {name: float(value) for name, value in scores.items()}


def _warnings(
    data: Dataset, concepts: dict[str, Counts], parts: list[csr_array], scored: int, empty: int
) -> list[str]:
    warnings = [
        f"No concept of {name} was found." for name, counts in concepts.items() if not counts.whole.nnz
    ]
    if blank := int((np.sum([np.diff(part.indptr) for part in parts], axis=0) == 0).sum()):
        warnings.append(f"Documents that share no feature with another get an arbitrary cluster: {blank:,}.")
    if 0 < scored < len(data.ids):
        warnings.append(
            f"Only {scored:,} of the {len(data.ids):,} documents are scored. Each needs exactly one label."
        )
    if empty:
        warnings.append(f"Too few documents differ, which leaves {empty:,} of the clusters empty.")
    for name, provenance in data.provenance.items():
        if count := sum(one in provenance.texts for one in data.fingerprints.tolist()):
            warnings.append(f"{name} has seen the text, not the labels, of {count:,} of these documents.")
    return warnings


def _verdict(
    runs: list[Run], clusters: list[NDArray], categories: NDArray | None, warnings: list[str]
) -> ClusterVerdict:
    words, chosen = runs[0], runs[-1]
    configuration = chosen.configuration
    how = f"{configuration['k']:,} clusters, mean of {configuration['repeats']} repeats"
    if categories is None:
        sentence = (
            f"Clustered on {chosen.name}; stability {100 * chosen.score:.1f}% ({how}). "
            "Scoring would need documents with one label each, in two or more categories."
        )
        return ClusterVerdict(sentence, configuration, warnings)
    if chosen is words:
        sentence = f"Words alone give a purity of {100 * words.score:.1f}% ({how})."
        return ClusterVerdict(sentence, configuration, warnings, baseline=words.score, score=words.score)
    gain = purity_gain(clusters[0], clusters[-1], categories)
    outcome, verb = outcome_of(gain.low, gain.high)
    sentence = (
        f"{' + '.join(configuration['ontologies'])} {verb}: "
        f"purity is {100 * chosen.score:.1f}% against {100 * words.score:.1f}% for words alone, "
        f"{100 * gain.value:+z.1f} points (95% interval {100 * gain.low:+z.1f} to "
        f"{100 * gain.high:+z.1f}; {how})."
    )
    figures = words.score, chosen.score, gain.low, gain.high
    return ClusterVerdict(sentence, configuration, warnings, "purity", *figures, outcome, gain.low > 0)


def _describe(data: Dataset, concepts: dict[str, Counts], clusters: NDArray) -> pd.DataFrame:
    """Each cluster's size, its most telling concepts and word stems, and its commonest label."""
    members = membership(clusters, clusters.max() + 1).tocsr()
    sizes = np.bincount(clusters)
    table = pd.DataFrame({"cluster": np.arange(len(sizes)), "documents": sizes})
    if concepts:
        found = [(data.spaces[name], _telling(members, counts.whole)) for name, counts in concepts.items()]
        table["concepts"] = [
            _unrelated([(space, ranked[c]) for space, ranked in found]) for c in table["cluster"]
        ]
    stems = _telling(members, data.counts.words.whole)
    table["terms"] = [[data.counts.terms[term] for _, term in ranked[:_DESCRIBING]] for ranked in stems]
    labelled = pd.DataFrame({"cluster": clusters, "label": data.labels}).explode("label").dropna()
    if len(labelled):
        top = labelled.value_counts().reset_index().drop_duplicates("cluster").set_index("cluster")
        table["label"], table["label_share"] = top["label"], top["count"] / table["documents"]
    return table[sizes > 0].reset_index(drop=True)


def _telling(members: csr_array, counts: csr_array) -> list[list[tuple[float, int]]]:
    """For each cluster, the features whose presence best predicts it, as (F1, column), best first.

    A feature that is no commoner inside the cluster than outside is left out.
    """
    inside, everywhere = members @ counts.sign(), document_frequency(counts)
    ranked = []
    for size, (start, end) in zip(np.diff(members.indptr), pairwise(inside.indptr), strict=True):
        columns, hits = inside.indices[start:end], inside.data[start:end]
        f1 = 2 * hits / (size + everywhere[columns]) * (hits * counts.shape[0] > size * everywhere[columns])
        best = np.lexsort((columns, -f1))[: 10 * _DESCRIBING]
        ranked.append([(float(f1[at]), int(columns[at])) for at in best if f1[at] > 0])
    return ranked


def _unrelated(candidates: list[tuple[ConceptSpace, list[tuple[float, int]]]]) -> list[str]:
    """The best few concepts' names, passing over any that is above one already taken."""
    kept = []
    for space, ranked in candidates:
        covered: set[int] = set()
        # Of equals, the one with more above it is the more specific.
        for f1, concept in sorted(ranked, key=lambda pair: (-pair[0], -len(space.distances(pair[1])))):
            if concept not in covered:
                kept.append((f1, space.names[concept]))
                covered.update(space.distances(concept))
    return list(dict.fromkeys(name for _, name in sorted(kept, key=lambda pair: -pair[0])))[:_DESCRIBING]

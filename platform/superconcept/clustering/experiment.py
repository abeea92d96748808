"""Clustering a corpus with and without concepts, describing the clusters and giving a verdict."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.clustering.description import describe
from superconcept.clustering.kmeans import Repeats, cluster, titles_summarise, weighted
from superconcept.clustering.measures import measures, nmi, purity_gain
from superconcept.clustering.weight import by_evidence, choose_weight
from superconcept.core import progress
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import InvalidInput
from superconcept.core.options.clustering import MOST_CLUSTERS, ClusterOptions
from superconcept.core.records import Experiment, Run
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.verdict import outcome_of, with_warnings
from superconcept.features.blocks.base import Weighting
from superconcept.features.blocks.embeddings import Embeddings
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import Counts, generalise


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
    rows = np.flatnonzero([len(own) == 1 for own in labels])
    return rows, pd.factorize(pd.Series([labels[row][0] for row in rows.tolist()], dtype=object))[0]


def run_clustering(
    data: Dataset, corpus: str, options: ClusterOptions, embeddings: Sequence[Embeddings] = ()
) -> Experiment:
    """Cluster on words alone, with each ontology, and with all of them. Labels only score the result."""
    if options.vectors == "concepts" and not data.spaces:
        raise InvalidInput("Concept vectors need an ontology. Name one, or cluster on terms.")
    everyone = np.arange(len(data.ids))
    shaping = data.shaped_an_ontology(everyone, data.groups(everyone))
    rows, categories = single_labels(
        [() if used else own for own, used in zip(data.labels, shaping, strict=True)]
    )
    is_scored = len(set(categories.tolist())) > 1
    k = _number_of_clusters(options.k, len(data.ids), int(categories.max()) + 1 if is_scored else None)
    concepts = {
        name: generalised(data.counts.concepts[name], s, options.depth) for name, s in data.spaces.items()
    }
    titles = titles_summarise(data.counts.words) if options.titles is None else options.titles
    blocks = {
        name: by_evidence(weighted(counts, titles), data.counts.concepts[name].whole)
        for name, counts in concepts.items()
    }
    words = [weighted(data.counts.words, titles)]
    context = data.context(Weighting())
    for block in embeddings:
        words.append(block.transform(block.fit(data.counts, None, context), data.counts, context))
    order = np.argsort(data.fingerprints, kind="stable")  # so that the corpus's own order decides nothing

    plans: list[tuple[str, tuple[str, ...]]] = [("terms", ())]
    if blocks and options.vectors != "terms":
        plans += dict.fromkeys((options.vectors, ontologies) for ontologies in [*zip(blocks), tuple(blocks)])
    runs, results = [], []
    with progress.step(f"Clustering {corpus}", len(plans)) as advance:
        for vectors, ontologies in plans:
            baseline = [] if vectors == "concepts" else [part[order] for part in words]
            own = [blocks[name][order] / len(ontologies) ** 0.5 for name in ontologies]
            name = " + ".join(
                ["words", *(block.title for block in embeddings), *ontologies] if baseline else ontologies
            )
            if not any(part.nnz for part in baseline + own):
                raise InvalidInput(f"No two documents of {corpus} share a feature of {name} to cluster by.")
            weight = options.concept_weight or 1.0
            if baseline and own and options.concept_weight is None:
                weight = choose_weight(baseline, own, k, options.seed)
            parts = baseline + [weight * part for part in own]
            found = cluster(parts, k, options.repeats, options.seed)
            results.append(result := Repeats(found.clusters[:, np.argsort(order)], found.cohesion))
            scores = _scores(result, rows, categories if is_scored else None)
            chosen = {"k": k, "titles": titles, "vectors": vectors, "concept_weight": weight if own else None}
            configuration = {
                **asdict(options),
                **chosen,
                "language": data.language,
                "ontologies": list(ontologies),
            }
            best = result.clusters[result.cohesion.argmax()]
            predictions = {id: [str(number)] for id, number in zip(data.ids, best.tolist(), strict=True)}
            metric = "purity" if is_scored else "stability"
            runs.append(Run(name, configuration, metric, scores[metric], scores, predictions))
            advance(1)

    warnings = _warnings(
        data,
        concepts,
        parts,
        sum(len(own) == 1 for own in data.labels) if is_scored else 0,
        k - len(set(best.tolist())),
    )
    if shaping.any():
        warnings.append(
            f"{shaping.sum():,} documents are not scored, as their labels helped to make the ontology."
        )
    verdict = _verdict(
        runs, [r.clusters[:, rows] for r in results], categories if is_scored else None, warnings
    )
    tables = {
        "table": pd.DataFrame([{"name": run.name, **run.scores} for run in runs]),
        "clusters": describe(data, concepts, best),
    }
    truth = {id: list(labels) for id, labels in zip(data.ids, data.labels, strict=True) if labels}
    summary = {"sentence": verdict.sentence, "verdict": asdict(verdict)}
    return Experiment("cluster", corpus, runs, summary, tables, truth)


def _number_of_clusters(k: int | None, documents: int, categories: int | None) -> int:
    k = int(k or min(categories or np.clip(round((documents / 2) ** 0.5), 2, 30), MOST_CLUSTERS))
    if k > documents:
        raise InvalidInput(f"{documents:,} documents cannot make {k:,} clusters. Choose a smaller k.")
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
            f"Only the {scored:,} of {len(data.ids):,} documents with exactly one label are scored."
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
    baseline = "words and embeddings" if configuration["embeddings"] else "words alone"
    how = (
        f"{configuration['k']:,} clusters, mean of {configuration['repeats']} repeats, language "
        f"{configuration['language']}"
    )
    if categories is None:
        sentence = (
            f"Clustered on {chosen.name}; stability {100 * chosen.score:.1f}% ({how}). "
            "Scoring would need documents with one label each, in two or more categories."
        )
        return ClusterVerdict(sentence, configuration, warnings)
    if chosen is words:
        sentence = f"{baseline.capitalize()} give a purity of {100 * words.score:.1f}% ({how})."
        return ClusterVerdict(sentence, configuration, warnings, baseline=words.score, score=words.score)
    gain = purity_gain(clusters[0], clusters[-1], categories)
    outcome, verb = outcome_of(gain.low, gain.high)
    sentence = (
        f"{' + '.join(configuration['ontologies'])} {verb}: "
        f"purity is {100 * chosen.score:.1f}% against {100 * words.score:.1f}% for {baseline}, "
        f"{100 * gain.value:+z.1f} points (95% interval {100 * gain.low:+z.1f} to "
        f"{100 * gain.high:+z.1f}; {how})."
    )
    figures = words.score, chosen.score, gain.low, gain.high
    return ClusterVerdict(sentence, configuration, warnings, "purity", *figures, outcome, gain.low > 0)

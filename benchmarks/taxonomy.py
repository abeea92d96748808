"""Taxonomies and clustering against scikit-learn, and the paper's whole reproduction."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from sklearn.cluster import AgglomerativeClustering, BisectingKMeans, KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, normalize

from measure import Row, Timing, data, main, timed
from superconcept.clustering.kmeans import DIMENSIONS, Repeats, cluster, titles_summarise, weighted
from superconcept.features.collection import count
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.datasets import read_named_corpus
from superconcept.taxonomy.learn.agglomerative import agglomerate
from superconcept.taxonomy.learn.bisecting import bisect
from superconcept.taxonomy.learn.learning import learn, texts_to_learn_from
from superconcept.taxonomy.learn.recipes import recipe_for
from superconcept.taxonomy.learn.syntactic import context_vectors, frequent_terms
from superconcept.text.syntax.contexts import Contexts, count_contexts
from superconcept.text.syntax.tags import tag

PARSED, CLUSTERS, REPEATS = 3_000, 23, 20


def papers_methods(texts: list[str]) -> Iterator[Row]:
    parsing = timed(lambda: count_contexts(text for batch in tag(texts) for text in batch))
    yield Row("Syntactic contexts", "Python", f"{len(texts):,} abstracts", parsing)
    few, many = (context_vectors(parsing.result, frequent_terms(parsing.result, n)) for n in (2_000, 14_000))
    splitter = BisectingKMeans(2_000, bisecting_strategy="largest_cluster", random_state=0)
    yield Row(
        "Bi-Section KMeans",
        "Python",
        "2,000 terms",
        timed(lambda: bisect(few), 3),
        "BisectingKMeans",
        timed(lambda: splitter.fit_predict(few)),
    )
    splitter = None  # it holds 2,000 dense centres
    yield Row("Bi-Section KMeans", "Python", f"{many.shape[0]:,} terms", timed(lambda: bisect(many), 3))
    peer = AgglomerativeClustering(metric="cosine", linkage="average", compute_full_tree=True)
    yield Row(
        "Agglomerative tree",
        "Python",
        "1,000 terms",
        timed(lambda: agglomerate(few[:1_000]), 3),
        "AgglomerativeClustering",
        timed(lambda: peer.fit(few[:1_000].toarray())),
    )
    yield Row("Agglomerative tree", "Python", "7,000 terms", timed(lambda: agglomerate(many[:7_000])))


def ward_of_svd(texts: list[str], terms: int) -> AgglomerativeClustering:
    counts = TfidfVectorizer(stop_words="english", sublinear_tf=True, max_features=terms).fit_transform(texts)
    vectors = normalize(TruncatedSVD(200, random_state=0).fit(counts).components_.T)
    return AgglomerativeClustering(compute_full_tree=True).fit(vectors)


def default_method(texts: list[str], terms: int) -> Row:
    learn(texts[:100], recipe_for("topical"), Contexts)
    return Row(
        "Default taxonomy",
        "Python",
        f"{len(texts):,} abstracts, {terms:,} terms",
        timed(lambda: learn(texts, recipe_for("topical", terms), Contexts)),
        "TruncatedSVD and Ward",
        timed(lambda: ward_of_svd(texts, terms)),
    )


def kmeans_pipeline(texts: list[str]) -> list[KMeans]:
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    vectors = make_pipeline(words, TruncatedSVD(DIMENSIONS, random_state=0), Normalizer()).fit_transform(
        texts
    )
    return [KMeans(CLUSTERS, n_init=1, random_state=seed).fit(vectors) for seed in range(REPEATS)]


def our_pipeline(texts: list[str]) -> Repeats:
    words = count(texts, "en", []).words
    return cluster([weighted(words, titles_summarise(words))], CLUSTERS, REPEATS, 0)


def clustering(texts: list[str]) -> Row:
    return Row(
        "Clustering on words",
        "Python",
        f"{len(texts):,} abstracts, {REPEATS} repeats",
        timed(lambda: our_pipeline(texts), 2),
        "TruncatedSVD and KMeans",
        timed(lambda: kmeans_pipeline(texts), 2),
    )


def reproduction() -> Row:
    """From an empty home. The memory is that of the command, its workers and Neo4j together."""
    command, source = Path(sys.executable).with_name("superconcept"), data("pubmed20n0014.xml.gz")
    with tempfile.TemporaryDirectory() as home:
        local = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        options = {"env": local | {"SUPERCONCEPT_HOME": home}, "stdout": subprocess.DEVNULL}
        start, peak, family = time.perf_counter(), 0, set()
        running = psutil.Popen([command, "reproduce", "bloehdorn", source], **options)
        try:
            while running.poll() is None:
                with suppress(psutil.Error):
                    family = {
                        p for p in family | {running, *running.children(recursive=True)} if p.is_running()
                    }
                    peak = max(peak, sum(process.memory_info().rss for process in family))
                time.sleep(0.2)
            timing = Timing(time.perf_counter() - start, peak / 1e6)
        finally:
            subprocess.run([command, "db", "stop"], **options, check=False)
    if running.returncode:
        sys.exit("The reproduction failed.")
    return Row("reproduce bloehdorn", "command line", source.name, timing, note="memory includes Neo4j")


def run() -> Iterator[Row]:
    data("ohsumed-first-20000-docs.tar.gz")
    labelled = list(read_named_corpus("ohsumed"))
    texts = texts_to_learn_from([*labelled, *read_corpus(data("ohsumed-unlabelled.jsonl.gz"))])
    single = [document.text for document in labelled if len(document.labels) == 1]
    yield from (clustering(some) for some in (single[::7], single))
    yield from (default_method(*size) for size in ((texts[:2_000], 5_000), (texts, 14_000)))
    yield from papers_methods(texts[:PARSED])
    yield reproduction()


if __name__ == "__main__":
    main(run)

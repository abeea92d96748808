"""Speed and memory of the annotator with all of MeSH, on OHSUMED abstracts and on one core."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bc5cdr import hierarchy_of, phrase_matcher
from measure import Row, Timing, data, main, timed
from superconcept.core.ontology import Ontology
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

FIRST_USE = """
import pathlib, sys, psutil
from superconcept.text.annotator import Annotator
Annotator.from_bytes(pathlib.Path(sys.argv[1]).read_bytes()).find(["Renal and hepatic failure"])
print(psutil.Process().memory_info().rss / 1e6)
"""


def aho_corasick(ontology: Ontology) -> Callable:
    """pyahocorasick's matches in lower-cased text, kept where they are whole words.

    ``iter_long`` is quicker but wrong here: a match that ends inside a word hides a shorter, whole one.
    """
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for concept in ontology.concepts:
        for label in concept.synonyms:
            automaton.add_word(label.lower(), (concept.id, len(label.lower())))
    automaton.make_automaton()

    def find(text: str) -> list[tuple[str, int, int]]:
        padded = f" {text.lower()} "
        return [
            (concept, last - size, last)
            for last, (concept, size) in automaton.iter(padded)
            if not padded[last + 1].isalnum() and not padded[last - size].isalnum()
        ]

    return lambda texts: [find(text) for text in texts]


def longest_aho_corasick(ontology: Ontology) -> Callable:
    """The same, reduced to the longest matches from the left, as the other methods give them."""
    find = aho_corasick(ontology)

    def longest(matches: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
        kept, free = [], 0
        for match in sorted(matches, key=lambda match: (match[1], -match[2])):
            if match[1] >= free:
                kept.append(match)
                free = match[2]
        return kept

    return lambda texts: [longest(matches) for matches in find(texts)]


def flashtext(ontology: Ontology) -> Callable:
    from flashtext import KeywordProcessor

    keywords = KeywordProcessor()
    keywords.add_keywords_from_dict({concept.id: concept.synonyms for concept in ontology.concepts})
    return lambda texts: [keywords.extract_keywords(text, span_info=True) for text in texts]


def seconds_and_memory(work: Callable, repeats: int = 3) -> Timing:
    """A timing without its result, whose objects would slow the next one's garbage collections."""
    timing = timed(work, repeats)
    return Timing(timing.seconds, timing.megabytes)


def first_use(annotator: Annotator) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "annotator"
        path.write_bytes(annotator.to_bytes())
        timing = timed(lambda: subprocess.check_output([sys.executable, "-c", FIRST_USE, path]), 2)
    return Timing(timing.seconds, float(timing.result))


def run() -> Iterator[Row]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    mesh = read_ontology(data("desc2024.xml.gz"))
    hierarchy = hierarchy_of(mesh)
    texts = [document.text for document in read_corpus(data("ohsumed-first-20000-docs.tar.gz"))]
    annotator = Annotator.build(mesh, hierarchy)
    annotator.find(texts[:1])  # compiles, on the first run after installing
    building = seconds_and_memory(lambda: Annotator.build(mesh, hierarchy), 1)
    yield Row(
        "Build an annotator", "Python", "MeSH", building, note=f"{len(annotator.to_bytes()) / 1e6:.0f} MB"
    )
    yield Row("Load and use an annotator", "Python", "MeSH, in a new process", first_use(annotator))

    def terms_and_concepts() -> tuple:
        tokens = tokenize(texts)
        return count_terms(tokens), annotator.match(tokens)

    theirs = seconds_and_memory(lambda: TfidfVectorizer().fit_transform(texts))
    size = f"{len(texts):,} abstracts"
    yield Row(
        "Count terms and concepts",
        "Python",
        size,
        seconds_and_memory(terms_and_concepts),
        "TfidfVectorizer, words alone",
        theirs,
    )

    batches = [texts[:100], texts]
    ours = [seconds_and_memory(lambda batch=batch: annotator.find(batch)) for batch in batches]
    peers = {
        "pyahocorasick, longest": longest_aho_corasick,
        "pyahocorasick, overlapping": aho_corasick,
        "flashtext": flashtext,
        "PhraseMatcher": phrase_matcher,
    }
    for peer, make in peers.items():
        find = make(mesh)
        for batch, timing in zip(batches, ours, strict=True):
            theirs = seconds_and_memory(lambda find=find, batch=batch: find(batch))
            yield Row("Find concepts", "Python", f"{len(batch):,} abstracts", timing, peer, theirs)


if __name__ == "__main__":
    main(run)

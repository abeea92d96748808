"""Speed and memory of the annotator with all of MeSH, on OHSUMED abstracts and on one core."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bc5cdr import phrase_matcher
from measure import Row, Timing, data, main, timed
from mesh_records import read_descriptors, with_records
from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.formats.corpus.reading import read_corpus
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

FIRST_USE = """
import pathlib, sys, psutil
from superconcept.text.annotator.annotator import Annotator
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


def readiness(name: str, ontology: Ontology, hierarchy: Hierarchy) -> Iterator[Row]:
    building = timed(lambda: Annotator.build(ontology, hierarchy))
    size = f"{len(building.result.to_bytes()) / 1e6:.0f} MB"
    yield Row("Build an annotator", "Python", name, Timing(building.seconds, building.megabytes), note=size)
    yield Row("Load and use an annotator", "Python", f"{name}, in a new process", first_use(building.result))


def in_batches(find: Callable, texts: list[str], size: int) -> int:
    """How many mentions there are in the texts, taken ``size`` at a time."""
    return sum(sum(map(len, find(texts[first : first + size]))) for first in range(0, len(texts), size))


def run() -> Iterator[Row]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    mesh, hierarchy = read_descriptors()
    texts = [document.text for document in read_corpus(data("ohsumed-first-20000-docs.tar.gz"))]
    annotator = Annotator.build(mesh, hierarchy)
    annotator.find(texts[:1])  # compiles, on the first run after installing
    yield from readiness("MeSH", mesh, hierarchy)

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

    def anew(batch: int) -> Timing:
        """Each repeat takes a new annotator, which has yet to meet any word."""
        copies = [Annotator.from_bytes(annotator.to_bytes()) for _ in range(3)]
        return seconds_and_memory(lambda: in_batches(copies.pop().find, texts, batch), len(copies))

    batches = {len(texts): size, 100: f"{size}, 100 at a time"}
    first_time = {batch: anew(batch) for batch in batches}
    again = {
        batch: seconds_and_memory(partial(in_batches, annotator.find, texts, batch)) for batch in batches
    }
    peers = {
        "pyahocorasick, longest": longest_aho_corasick,
        "pyahocorasick, overlapping": aho_corasick,
        "flashtext": flashtext,
        "PhraseMatcher": phrase_matcher,
    }
    for peer, make in peers.items():
        find, repeats = make(mesh), 1 if make is phrase_matcher else 3
        for batch, description in batches.items():
            theirs = seconds_and_memory(partial(in_batches, find, texts, batch), repeats)
            yield Row("Find concepts", "Python", description, first_time[batch], peer, theirs, "first use")
            if make is longest_aho_corasick:
                yield Row(
                    "Find concepts", "Python", description, again[batch], peer, theirs, "words met before"
                )
    del find
    yield from readiness("MeSH with its supplementary records", *with_records(mesh, hierarchy))


if __name__ == "__main__":
    main(run)

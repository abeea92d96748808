"""Loads and annotations killed at random moments. SUPERCONCEPT_KILLS sets how many times."""

import os
import random
import subprocess
import time

from helpers import python
from superconcept.graph.server.local import LocalServer

KILLS = int(os.environ.get("SUPERCONCEPT_KILLS", "4"))
DOCUMENTS, CONCEPTS = 6_000, 5_000
WRITER = f"""
import itertools, sys
import superconcept as sc
from superconcept.core.ontology import Concept, Ontology

with sc.connect() as kb:
    for turn in itertools.count(int(sys.argv[1])):
        top = Concept(f"top{{turn}}", "top")
        concepts = [Concept(f"c{{n}}", f"term{{n}}", [f"term{{n}}"], [top.id]) for n in range({CONCEPTS} - 1)]
        kb.load_ontology(Ontology([top, *concepts]), "o")
        texts = (f"turn{{turn}}\\nterm{{n % 4000}} and term4001" for n in range({DOCUMENTS}))
        kb.load_corpus([sc.Document(str(n), text) for n, text in enumerate(texts)], "c")
        kb.annotate("c", "o")
        print(turn, flush=True)
"""


def test_nothing_is_lost_when_client_or_server_is_killed(kb, home):
    rng = random.Random(0)

    def count(pattern):
        return kb.query(f"MATCH {pattern} RETURN count(*) AS n")["n"][0]

    for kill in range(KILLS):
        with python(WRITER, 1_000 * kill, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as writer:
            try:
                committed = int(writer.stdout.readline())
                start = time.monotonic()
                if not kill:
                    committed, period = int(writer.stdout.readline()), time.monotonic() - start
                time.sleep(rng.uniform(0, period))
                if kill % 2:
                    LocalServer(home).process().kill()
            finally:
                writer.kill()

        assert (
            count("(:Corpus)-[:ANNOTATED]->()") == 0
            or count("(:Corpus {name: 'c'})<-[:IN]-()-[:MENTIONS]->()") == 2 * DOCUMENTS
        )
        (title,) = {document.title for document in kb.documents("c")}
        features = kb.features("c", "o", depth=1)
        assert (
            min(int(title.removeprefix("turn")), int(features.concept_ids[0].removeprefix("top")))
            >= committed
        )
        assert features.counts.shape == (DOCUMENTS, CONCEPTS)
        assert (features.counts.sum(axis=1) == 4).all()

        kb.annotate("c", "o")  # any later run clears up
        assert (count("(:Document)"), count("(:Concept)")) == (DOCUMENTS, CONCEPTS)
        assert count("()-[:MENTIONS]->()") == 2 * DOCUMENTS

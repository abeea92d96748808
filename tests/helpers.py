"""Small corpora, and ways to look at the graph."""

import random
import subprocess
import sys

import numpy as np

from oracle import hierarchy_of, ontology_of
from superconcept.classifiers.base import Record
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.options.classification import ComparisonOptions, TrainingOptions
from superconcept.core.provenance import Provenance
from superconcept.evaluation.comparison import run_comparison
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.training import train_model
from superconcept.evaluation.verdict import Comparison
from superconcept.features.blocks.choosing import optional_blocks
from superconcept.features.collection import count
from superconcept.features.featurizer import with_inputs
from superconcept.features.space import ConceptSpace
from superconcept.text.copies import Shingles
from superconcept.text.tokens import tokenize

HEART = {
    "myocarditis": ["heart disease", "inflammation"],
    "angina": ["heart disease"],
    "arthritis": ["inflammation"],
    "heart disease": ["disease"],
    "inflammation": ["disease"],
}
HOSTILE = ["<script>alert(1)</script>", "![x](y)", "=1+1", "'}) DETACH DELETE n //", '\\u0022}; "']


def documents_of(*texts):
    return [Document(f"d{number}", text) for number, text in enumerate(texts)]


def counts_of(features):
    rows = features.counts.toarray()
    return [{features.concept_ids[column]: row[column] for column in np.flatnonzero(row)} for row in rows]


def space_of(broader, name="o"):
    ontology = ontology_of(broader) if isinstance(broader, dict) else broader
    return ConceptSpace.of(name, ontology, hierarchy_of(ontology))


def dataset_of(documents, *spaces, provenance=None, blocks=(), language="en"):
    texts = [d.text for d in documents]
    return Dataset(
        [d.id for d in documents],
        [d.labels for d in documents],
        [d.split for d in documents],
        np.array([d.labelled for d in documents]),
        np.array([d.blank for d in documents]),
        np.array([fingerprint(text) for text in texts]),
        Shingles.of(tokenize(texts)),
        with_inputs(count(texts, language, spaces), blocks, texts, language),
        {space.name: space for space in spaces},
        {space.name: provenance or Provenance() for space in spaces},
        language,
    )


def compared(documents, broader, provenance=None, **options):
    """A comparison with no server, untuned unless ``tune`` is given."""
    plan = Plan.of(ComparisonOptions, {"tune": False, **options})
    dataset = dataset_of(
        documents, space_of(broader), provenance=provenance, blocks=optional_blocks(plan.options)
    )
    return Comparison.of(run_comparison(dataset, "c", plan))


def trained(documents, broader, provenance=None, **options):
    """A model with no server, untuned unless ``tune`` is given."""
    ontology = ontology_of(broader) if isinstance(broader, dict) else broader
    plan = Plan.of(TrainingOptions, {"tune": False, **options})
    dataset = dataset_of(
        documents, space_of(ontology), provenance=provenance, blocks=optional_blocks(plan.options)
    )
    return train_model(dataset, {"o": ontology}, plan, Record.now())


def word(number):
    """A made-up word that no stemmer or plural rule changes."""
    return "".join("bdfgkmpt"[int(digit)] + "o" for digit in f"{number:04o}") + "k"


def zoo(size=120, seed=0, split=True, several=False):
    """Documents that name a species of their class, and a hierarchy. Most species occur once or never."""
    rng, classes = random.Random(seed), ["bird", "fish", "tree"]
    species = {kind: [word(100 * i + n) for n in range(100)] for i, kind in enumerate(classes)}
    documents = []
    for number in range(size):
        kinds = sorted({classes[number % 3], *([rng.choice(classes)] if several else [])})
        words = [
            *(rng.choice(species[kind]) for kind in kinds),
            *(word(rng.randrange(500, 540)) for _ in range(4)),
        ]
        part = ("train" if number < size // 2 else "test") if split else None
        documents.append(Document(f"d{number}", "Note\n" + " ".join(words), tuple(kinds), part))
    return documents, {name: [kind] for kind, names in species.items() for name in names}


def run_as_owner(kb, cypher, **parameters):
    """Run Cypher as the user's own tools would, with the right to write."""
    return kb._store.database.in_session(lambda session: session.run(cypher, parameters).data())


def snapshot(kb):
    """Every node and link of ours, as sets that can be compared."""
    nodes = kb.ask("MATCH (n:SuperconceptNode) RETURN labels(n), properties(n)").rows
    links = kb.ask(
        "MATCH (a:SuperconceptNode)-[r]->(b:SuperconceptNode) RETURN a.key, type(r), b.key, properties(r)"
    )
    return (
        sorted(repr((sorted(labels), sorted(own.items()))) for labels, own in nodes),
        sorted(repr((*ends, sorted(own.items()))) for *ends, own in links.rows),
    )


def python(code, *arguments, **options):
    """Start a program in a process of its own."""
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], text=True, **options)

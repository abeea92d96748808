"""From documents to a taxonomy: which texts it may see, and which method learns from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from superconcept.core import progress
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.core.provenance import Provenance
from superconcept.core.split import is_training
from superconcept.taxonomy.learn.outline import to_ontology
from superconcept.taxonomy.learn.recipes import Keep, Recipe
from superconcept.taxonomy.learn.scoring import concepts_named
from superconcept.taxonomy.learn.syntactic import learn_tree
from superconcept.taxonomy.learn.topics import learn_topics
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.languages import primary
from superconcept.text.syntax.contexts import Contexts

MOST_CHARACTERS = 150_000_000  # about 120,000 abstracts; it bounds the memory


def texts_to_learn_from(documents: Iterable[Document], include_test: bool = False) -> list[str]:
    """Each distinct text once, in an order that does not depend on the documents'.

    A test document's text is left out wherever else it stands. Past ``MOST_CHARACTERS`` they are a sample.
    """
    texts: dict[int, str] = {}
    held_out: set[int] = set()
    for document in documents:
        key = fingerprint(document.text)
        if not (include_test or is_training(document.split)):
            held_out.add(key)
        elif document.text.strip():
            texts[key] = min(document.text, texts.get(key, document.text))
    allowed = [texts[key] for key in sorted(texts.keys() - held_out)]
    if not allowed:
        raise InvalidInput(
            "There is no text to learn from outside the test split.",
            "include_test",
            "Add a corpus, or allow test documents with {}.",
        )
    room, count = MOST_CHARACTERS, 0
    while count < len(allowed) and room > 0:
        room, count = room - len(allowed[count]), count + 1
    if count < len(allowed):
        progress.say(f"Learning from a sample of {count:,} of the {len(allowed):,} documents.")
    return allowed[:count]


def learn(
    texts: Sequence[str],
    recipe: Recipe,
    contexts: Callable[[], Contexts],
    language: str = "en",
    within: Annotator | None = None,
) -> Ontology:
    """``contexts`` gives the texts' syntactic contexts, and only the paper's methods call it.

    With ``within``, every term names one of that annotator's concepts.
    """
    keep: Keep | None = (lambda terms: concepts_named(within, terms) >= 0) if within else None
    if recipe.method == "topical":
        outline = learn_topics(texts, language, recipe, keep)
    elif primary(language) == "en":
        outline = learn_tree(contexts(), recipe, keep)
    else:
        raise InvalidInput(
            f"The {recipe.method} method reads English syntax, not {language}. Use the default method."
        )
    return replace(
        to_ontology(outline, language), provenance=Provenance(texts=frozenset(map(fingerprint, texts)))
    )

"""Learning taxonomies from corpora, collapsing them and scoring them."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept import parallel, paths, progress
from superconcept.client.reports import OntologyReport
from superconcept.client.results import Results
from superconcept.errors import SuperconceptError
from superconcept.graph import names, ontologies, ontology_loads
from superconcept.graph.names import Stored
from superconcept.ontology import Ontology
from superconcept.taxonomy.outline import has_groups

if TYPE_CHECKING:
    from superconcept.text.contexts import Contexts


class Taxonomies(Results):
    def learn_taxonomy(
        self,
        corpora: Any,
        name: str | None = None,
        *,
        method: str = "topical",
        terms: int | None = None,
        within: str | None = None,
        linkage: str | None = None,
        language: str = "en",
        include_test: bool = False,
        spacy_model: str | None = None,
        seed: int = 0,
        scheduler: str | None = None,
    ) -> OntologyReport:
        """Learn a hierarchy of terms from one corpus or several, and store it like any ontology.

        Labels are never read, and test documents only with ``include_test``. ``method`` is ``topical``,
        which needs no parser, or the paper's ``agglomerative`` (with a ``linkage``), ``bisecting``,
        ``agglo-7000``, ``bisec-7000`` or ``bisec-14000``. ``terms`` is the most terms to take, and ``within``
        an ontology that must hold them. ``name`` replaces only an earlier learned taxonomy.
        """
        from superconcept.formats.checks import language_tag
        from superconcept.taxonomy.learning import learn, texts_to_learn_from
        from superconcept.taxonomy.recipes import recipe_for

        recipe, language = recipe_for(method, terms, within, linkage, seed), language_tag(language)
        self._require_replaceable(name)
        sources = [corpora] if isinstance(corpora, str | os.PathLike | pd.DataFrame) else list(corpora)
        if not sources:
            raise SuperconceptError("Name at least one corpus to learn from.")
        stored = dict.fromkeys(self.load_corpus(source).name for source in sources)
        texts = texts_to_learn_from((d for corpus in stored for d in self.documents(corpus)), include_test)
        annotator = self.annotator(self.load_ontology(recipe.within).name) if recipe.within else None
        with parallel.on_cluster(scheduler):
            taxonomy = learn(texts, recipe, lambda: self._contexts(texts, spacy_model), language, annotator)
        progress.say(f"Learned from {len(texts):,} documents.")
        return self._store_taxonomy(taxonomy, name, "learned")

    def collapse_taxonomy(
        self, taxonomy: str, name: str | None = None, *, depth: int = 3, width: int = 12
    ) -> OntologyReport:
        """Store a copy with every term, and at most ``depth`` levels of about ``width`` groups each."""
        from superconcept.taxonomy.collapse import collapse

        self._require_replaceable(name)
        collapsed = collapse(self.ontology(taxonomy), depth, width)
        return self._store_taxonomy(collapsed, name, f"{taxonomy[:80]}-collapsed")

    def score_taxonomy(self, taxonomy: str, reference: str, *, seed: int = 0) -> pd.DataFrame:
        """How close each term's neighbours are in a reference ontology, beside a shuffled control.

        The columns are ``measure``, ``score``, ``shuffled``, ``shuffled_sd`` and ``terms`` (those shared).
        """
        from superconcept.taxonomy.scoring import score

        def work(own: Stored, other: Stored) -> pd.DataFrame:
            learned = ontologies.fetch(self._database, own), self._hierarchy(own)
            return score(*learned, self._annotator(other), self._hierarchy(other), seed)

        return names.steadily(self._database, [("ontology", taxonomy), ("ontology", reference)], work)

    def _contexts(self, texts: Sequence[str], spacy_model: str | None) -> "Contexts":
        from superconcept.formats.parse_cache import tagged
        from superconcept.text.contexts import count_contexts

        with progress.step("Counting syntactic contexts"):
            return count_contexts(tagged(paths.home() / "parsed.sqlite", texts, spacy_model))

    def _require_replaceable(self, name: str | None) -> None:
        if name is None:
            return
        names.check_name(name)
        taken = names.lookup(self._database, "ontology", name)
        # An ontology that took suggestions has seen texts too, but has no groups.
        if taken and not (
            ontologies.details(self._database, taken)[1]
            and has_groups(ontologies.member_values(self._database, taken, "id"))
        ):
            raise SuperconceptError(
                f"The stored ontology {name} was not learned, so it is not replaced. "
                "Choose another name, or delete it first."
            )

    def _store_taxonomy(self, taxonomy: Ontology, name: str | None, otherwise: str) -> OntologyReport:
        from superconcept.formats.checks import checked

        self._require_replaceable(name)
        stored = ontology_loads.store(
            self._database, checked(taxonomy), name or otherwise, None, name is not None
        )
        return self.describe_ontology(stored.name)

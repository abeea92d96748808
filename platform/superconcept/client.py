"""The knowledge base: a flat facade whose methods are the workflows."""

import inspect
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from superconcept import workflows
from superconcept.graph.database import Database
from superconcept.graph.server.local import Credentials, LocalServer, own_server
from superconcept.graph.store import schema
from superconcept.papers import ankolekar, bloehdorn
from superconcept.workflows.store import Store

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class Workflow(Generic[Parameters, Result]):
    """A method that calls a workflow with the store, and has that workflow's parameters and docstring.

    The workflow is named inside a lambda, so that its module is imported only when the method is used.
    """

    def __init__(self, find: Callable[[], Callable[Concatenate[Store, Parameters], Result]]) -> None:
        self._find = find

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, kb: "KnowledgeBase | None", owner: type) -> Callable[Parameters, Result]:
        return self._method.__get__(kb, owner)

    @cached_property
    def _method(self) -> Any:
        workflow = self._find()

        @wraps(workflow)
        def method(kb: "KnowledgeBase", /, *args: Any, **kwargs: Any) -> Result:
            return workflow(kb._store, *args, **kwargs)

        signature = inspect.signature(workflow)
        store, *parameters = signature.parameters.values()
        own = inspect.Parameter("self", store.kind)
        method.__signature__ = signature.replace(parameters=[own, *parameters])  # type: ignore[attr-defined]
        method.__name__, method.__qualname__ = self._name, f"KnowledgeBase.{self._name}"
        return method


class KnowledgeBase:
    """Ontologies, corpora and results in one Neo4j database. Threads may share it; processes may not.

    Get one from ``connect``.

    Examples
    --------
    >>> from superconcept import connect, sample
    >>> with connect() as kb:
    ...     ontology, corpus = kb.load_ontology(sample.ONTOLOGY), kb.load_corpus(sample.CORPUS)
    ...     kb.compare(corpus.name, [ontology.name]).verdict.outcome
    'helps'
    """

    def __init__(self, database: Database) -> None:
        self._store = Store(database)

    def close(self) -> None:
        """Close the connection. The local server stays running for other processes."""
        self._store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    load_ontology = Workflow(lambda: workflows.ontologies.load_ontology)
    preview_ontology = Workflow(lambda: workflows.ontologies.preview_ontology)
    describe_ontology = Workflow(lambda: workflows.ontologies.describe_ontology)
    ontologies = Workflow(lambda: workflows.ontologies.list_ontologies)
    ontology = Workflow(lambda: workflows.ontologies.fetch_ontology)
    export_ontology = Workflow(lambda: workflows.ontologies.export_ontology)
    to_networkx = Workflow(lambda: workflows.ontologies.to_networkx)
    delete_ontology = Workflow(lambda: workflows.ontologies.delete_ontology)
    concept_names = Workflow(lambda: workflows.ontologies.concept_names)
    diff = Workflow(lambda: workflows.diff.diff)

    load_corpus = Workflow(lambda: workflows.corpora.load_corpus)
    preview_corpus = Workflow(lambda: workflows.previews.preview_corpus)
    add_documents = Workflow(lambda: workflows.corpora.add_documents)
    stream_documents = Workflow(lambda: workflows.corpora.stream_documents)
    describe_corpus = Workflow(lambda: workflows.corpora.describe_corpus)
    corpora = Workflow(lambda: workflows.corpora.list_corpora)
    documents = Workflow(lambda: workflows.corpora.fetch_documents)
    delete_corpus = Workflow(lambda: workflows.corpora.delete_corpus)
    document = Workflow(lambda: workflows.corpora.fetch_document)
    openings = Workflow(lambda: workflows.corpora.openings)
    label = Workflow(lambda: workflows.labels.label)

    backup = Workflow(lambda: workflows.backups.write_backup)
    restore = Workflow(lambda: workflows.backups.restore_backup)

    annotator = Workflow(lambda: workflows.annotation.annotator)
    annotate = Workflow(lambda: workflows.annotation.annotate)
    is_annotated = Workflow(lambda: workflows.annotation.is_annotated)
    mentions = Workflow(lambda: workflows.mentions.mentions)
    export_mentions = Workflow(lambda: workflows.mentions.export_mentions)
    search = Workflow(lambda: workflows.search.search)
    search_script = Workflow(lambda: workflows.search.search_script)

    features = Workflow(lambda: workflows.features.features)
    vectorizer = Workflow(lambda: workflows.features.vectorizer)
    document_frequencies = Workflow(lambda: workflows.features.document_frequencies)

    experiments = Workflow(lambda: workflows.results.list_experiments)
    experiment = Workflow(lambda: workflows.results.fetch_experiment)
    experiment_openings = Workflow(lambda: workflows.results.experiment_openings)
    experiment_has_texts = Workflow(lambda: workflows.results.experiment_has_texts)
    delete_experiment = Workflow(lambda: workflows.results.delete_experiment)

    compare = Workflow(lambda: workflows.comparison.compare)
    comparison = Workflow(lambda: workflows.comparison.comparison)
    compare_edit = Workflow(lambda: workflows.comparison.compare_edit)

    train = Workflow(lambda: workflows.training.train)
    evaluate = Workflow(lambda: workflows.evaluation.evaluate)
    next_to_label = Workflow(lambda: workflows.few_labels.next_to_label)
    embed = Workflow(lambda: workflows.embeddings.embed)

    train_indexer = Workflow(lambda: workflows.indexing.train_indexer)
    ablate_indexer = Workflow(lambda: workflows.indexing.ablate_indexer)
    store_suggestions = Workflow(lambda: workflows.indexing.store_suggestions)
    suggested_subjects = Workflow(lambda: workflows.indexing.suggested_subjects)
    accept_subject = Workflow(lambda: workflows.indexing.accept_subject)
    reject_subject = Workflow(lambda: workflows.indexing.reject_subject)

    model_file = Workflow(lambda: workflows.kept_models.model_file)
    keep_model = Workflow(lambda: workflows.kept_models.keep_model)

    versions = Workflow(lambda: workflows.catalogue.versions)
    text_version = Workflow(lambda: workflows.catalogue.text_version)
    unlabelled = Workflow(lambda: workflows.catalogue.unlabelled)
    data_sets = Workflow(lambda: workflows.catalogue.data_sets)

    cluster = Workflow(lambda: workflows.clustering.cluster)

    query = Workflow(lambda: workflows.queries.query)
    ask = Workflow(lambda: workflows.queries.ask)
    library = Workflow(lambda: workflows.queries.list_queries)
    run_query = Workflow(lambda: workflows.queries.run_query)
    query_graph = Workflow(lambda: workflows.queries.query_graph)
    query_script = Workflow(lambda: workflows.queries.query_script)
    superconcepts = Workflow(lambda: workflows.queries.superconcepts)

    suggest = Workflow(lambda: workflows.suggestions.suggest)
    accept_suggestions = Workflow(lambda: workflows.suggestions.accept_suggestions)
    coverage = Workflow(lambda: workflows.suggestions.coverage)

    learn_taxonomy = Workflow(lambda: workflows.taxonomies.learn_taxonomy)
    collapse_taxonomy = Workflow(lambda: workflows.taxonomies.collapse_taxonomy)
    score_taxonomy = Workflow(lambda: workflows.taxonomies.score_taxonomy)

    reproduce_ankolekar = Workflow(lambda: ankolekar.workflow.reproduce_ankolekar)
    ankolekar_figures = Workflow(lambda: ankolekar.workflow.ankolekar_figures)

    reproduce_bloehdorn = Workflow(lambda: bloehdorn.workflow.reproduce_bloehdorn)


def connect(
    uri: str | None = None, *, username: str = "neo4j", password: str = "", database: str | None = None
) -> KnowledgeBase:
    """Open the server at ``uri``, else at ``NEO4J_URI``, else the local one, started on demand."""
    server = Credentials(uri, username, password, database) if uri else own_server()
    connection = Database(server or LocalServer())
    try:
        schema.prepare(connection)
    except BaseException:
        connection.close()
        raise
    return KnowledgeBase(connection)

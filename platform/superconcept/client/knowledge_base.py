"""The knowledge base, and the way to open it."""

from superconcept.client.ankolekar import Ankolekar
from superconcept.client.bloehdorn import Bloehdorn
from superconcept.client.browsing import Browsing
from superconcept.client.clustering import Clustering
from superconcept.client.queries import Queries
from superconcept.client.suggestions import Suggestions
from superconcept.client.taxonomies import Taxonomies
from superconcept.graph.database import Database
from superconcept.graph.server import Credentials, LocalServer, own_server


class KnowledgeBase(Ankolekar, Bloehdorn, Suggestions, Taxonomies, Clustering, Browsing, Queries):
    """Ontologies, corpora and results in one Neo4j database. Threads may share it; processes may not."""


def connect(
    uri: str | None = None, *, username: str = "neo4j", password: str = "", database: str | None = None
) -> KnowledgeBase:
    """Open the server at ``uri``, else at ``NEO4J_URI``, else the local one, started on demand."""
    server = Credentials(uri, username, password, database) if uri else own_server()
    return KnowledgeBase(Database(server or LocalServer()))

// The corpora that may mention an ontology's concepts.
// Takes: $key
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (ontology)<-[:ANNOTATING]-(corpus)
RETURN corpus.key AS key

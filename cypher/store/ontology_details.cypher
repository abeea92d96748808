// Takes: $key
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
RETURN ontology.notes AS notes, ontology.seen AS seen

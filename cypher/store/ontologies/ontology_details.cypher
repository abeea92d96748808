// Takes: $key
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
RETURN ontology.notes AS notes, coalesce(ontology.seen_texts, []) AS texts, coalesce(ontology.seen_labels, []) AS labels

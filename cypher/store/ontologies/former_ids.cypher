// An ontology's obsolete and alternative ids.
// Takes:   $key
// Returns: ids, successors (for each, its successors' ids, one to a line)
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
RETURN coalesce(ontology.former_ids, []) AS ids, coalesce(ontology.successors, []) AS successors

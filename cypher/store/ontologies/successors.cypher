// Returns a row if an id is an obsolete or alternative one of an ontology.
// Takes:   $key, $id
// Returns: successors (their ids, one to a line)
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
WITH ontology.former_ids AS former_ids, ontology.successors AS successors
UNWIND [i IN range(0, coalesce(size(former_ids), 0) - 1) WHERE former_ids[i] = $id] AS i
RETURN successors[i] AS successors

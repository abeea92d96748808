// Removes format 1's list of fingerprints from an ontology, and returns it.
// Takes: $key
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
WITH ontology, ontology.seen AS seen WHERE seen IS NOT NULL
REMOVE ontology.seen
RETURN seen

// What generalising a staged ontology found.
// Takes: $key
// Returns: superconcept_links (between different concepts), depth (the longest), deeper (than max_depth)
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
WITH ontology, ontology.depth > ontology.max_depth AS deeper
RETURN ontology.links AS superconcept_links, deeper,
       CASE WHEN deeper THEN ontology.max_depth ELSE ontology.depth END AS depth

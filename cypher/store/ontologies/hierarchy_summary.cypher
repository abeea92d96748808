// What generalising an ontology found.
// Takes:   $key, $start, $stop (its concepts' keys)
// Returns: superconcept_links (between different concepts), depth (the longest), deeper (than max_depth)
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop
MATCH (concept)-[up:SUPERCONCEPT]->()
WITH count(*) - ($stop - $start) AS links, max(up.distance) AS depth
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
RETURN links AS superconcept_links, depth, ontology.deeper IS NOT NULL AS deeper

// The concepts up to $h steps above a concept.
// Takes:   $ontology, $concept, $h
// Returns: id, name, distance; nearest first
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
WITH DISTINCT concept
MATCH (concept)-[up:SUPERCONCEPT]->(above)
WHERE 0 < up.distance <= $h
RETURN above.id AS id, above.name AS name, up.distance AS distance
ORDER BY distance, name, id

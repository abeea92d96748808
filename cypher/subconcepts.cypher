// The concepts up to $h steps below a concept.
// Takes:   $ontology, $concept, $h, $skip, $limit
// Returns: id, name, distance; nearest first
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
WITH DISTINCT concept
MATCH (concept)<-[up:SUPERCONCEPT]-(below)
WHERE 0 < up.distance <= $h
RETURN below.id AS id, below.name AS name, up.distance AS distance
ORDER BY distance, name, id
SKIP $skip LIMIT $limit

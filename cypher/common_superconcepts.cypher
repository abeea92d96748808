// The lowest superconcepts that two concepts share. Either concept may be one itself.
// Takes:   $ontology, $concept, $other
// Returns: id, name, distance, other_distance; nearest first
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
MATCH (other:Concept {id: $other}) USING INDEX SEEK other:Concept(id)
WHERE (other)-[:IN]->(ontology)
WITH DISTINCT concept, other
MATCH (concept)-[up:SUPERCONCEPT]->(shared)
MATCH (other)-[across:SUPERCONCEPT]->(shared)
WITH collect({concept: shared, distance: up.distance, other: across.distance}) AS common
UNWIND common AS one
WITH one, one.concept AS shared, [each IN common | each.concept] AS others
// Members of a cycle are above each other, and none of them is the lower.
WHERE none(lower IN others WHERE (lower)-[:SUPERCONCEPT]->(shared) AND NOT (shared)-[:SUPERCONCEPT]->(lower))
RETURN shared.id AS id, shared.name AS name, one.distance AS distance, one.other AS other_distance
ORDER BY distance + other_distance, name, id

// The concepts that have no parent.
// Takes:   $ontology, $skip, $limit
// Returns: id, name, subconcepts (at any depth); largest first
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
WITH DISTINCT ontology
MATCH (ontology)<-[:IN]-(concept)
WHERE NOT (concept)-[:BROADER]->()
RETURN concept.id AS id, concept.name AS name, COUNT { (concept)<-[:SUPERCONCEPT]-() } - 1 AS subconcepts
ORDER BY subconcepts DESC, name, id
SKIP $skip LIMIT $limit

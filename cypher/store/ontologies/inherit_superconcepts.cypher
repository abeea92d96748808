// Links some concepts to themselves, and to their parents' superconcepts at one step more.
// The parents must have been generalised.
// Takes: $owner, $keys, $max_depth
UNWIND $keys AS key
MATCH (concept:SuperconceptNode {key: key}) USING INDEX SEEK concept:SuperconceptNode(key)
CREATE (concept)-[:SUPERCONCEPT {distance: 0}]->(concept)
WITH concept
MATCH (concept)-[:BROADER]->()-[up:SUPERCONCEPT]->(above)
WITH concept, above, min(up.distance) + 1 AS distance
FOREACH (_ IN CASE WHEN distance <= $max_depth THEN [1] END |
  CREATE (concept)-[:SUPERCONCEPT {distance: distance}]->(above))
WITH max(distance) AS depth WHERE depth > $max_depth
MATCH (ontology:SuperconceptNode {key: $owner}) USING INDEX SEEK ontology:SuperconceptNode(key)
SET ontology.deeper = true

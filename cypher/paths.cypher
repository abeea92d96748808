// The ways up from a concept to a superconcept: one for each tree number, or else the shortest ones.
// Takes:   $ontology, $concept, $other (the superconcept), $limit
// Returns: ids, names, distance
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
MATCH (other:Concept {id: $other}) USING INDEX SEEK other:Concept(id)
WHERE (other)-[:IN]->(ontology)
WITH DISTINCT concept, other
MATCH (concept)-[:SUPERCONCEPT]->(other)
UNWIND concept.tree_numbers AS own
UNWIND [top IN other.tree_numbers WHERE own STARTS WITH top + '.'] AS top
MATCH (concept)-[:SUPERCONCEPT]->(step)
UNWIND [n IN step.tree_numbers WHERE own + '.' STARTS WITH n + '.' AND size(n) >= size(top)] AS number
WITH own, top, step ORDER BY size(number) DESC
WITH own, top, collect(step) AS steps
RETURN [step IN steps | step.id] AS ids, [step IN steps | step.name] AS names, size(steps) - 1 AS distance
ORDER BY distance, names
LIMIT $limit
UNION
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
MATCH (other:Concept {id: $other}) USING INDEX SEEK other:Concept(id)
WHERE (other)-[:IN]->(ontology)
WITH DISTINCT concept, other
WHERE concept <> other AND (concept.tree_numbers = [] OR other.tree_numbers = [])
  AND (concept)-[:SUPERCONCEPT]->(other)
MATCH path = allShortestPaths((concept)-[:BROADER*]->(other))
RETURN [step IN nodes(path) | step.id] AS ids, [step IN nodes(path) | step.name] AS names,
       length(path) AS distance
LIMIT $limit

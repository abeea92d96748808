// The concepts whose id is a text, or whose name or synonyms contain it, in any letter case.
// Takes:   $ontology, $text, $skip, $limit
// Returns: id, name, label (the one that matched); closest first
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
WITH DISTINCT ontology, toLower($text) AS wanted
MATCH (ontology)<-[:IN]-(concept)
WITH concept, wanted, CASE WHEN concept.id = $text THEN [concept.id]
  ELSE [label IN [concept.name] + concept.synonyms WHERE toLower(label) CONTAINS wanted] END AS labels
WHERE labels <> []
WITH concept, reduce(best = labels[0], label IN labels | CASE WHEN size(label) < size(best) THEN label ELSE best END) AS label
RETURN concept.id AS id, concept.name AS name, label
ORDER BY size(label), name, id
SKIP $skip LIMIT $limit

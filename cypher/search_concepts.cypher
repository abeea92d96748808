// The concepts whose id or tree number is a text, or whose name or synonyms contain it, in any letter case.
// Takes:   $ontology, $text, $skip, $limit
// Returns: id, name, label (the one that matched); ids and tree numbers first, then the closest
MATCH (ontology:Ontology:SuperconceptNode {name: $ontology}) USING SCAN ontology:Ontology
WITH DISTINCT ontology, toLower(trim($text)) AS typed
WITH ontology, typed, replace(typed, '’', "'") AS straight, replace(typed, "'", '’') AS curly
MATCH (ontology)<-[:IN]-(concept)
WITH concept, [code IN [concept.id] + concept.tree_numbers WHERE toLower(code) = typed] AS codes,
     [label IN [concept.name] + concept.synonyms
      WHERE toLower(label) CONTAINS straight OR (curly <> straight AND toLower(label) CONTAINS curly)] AS labels
WHERE codes <> [] OR labels <> []
WITH concept, codes,
     reduce(best = labels[0], label IN labels | CASE WHEN size(label) < size(best) THEN label ELSE best END) AS shortest
RETURN concept.id AS id, concept.name AS name, coalesce(codes[0], shortest) AS label
ORDER BY codes = [], size(label), name, id
SKIP $skip LIMIT $limit

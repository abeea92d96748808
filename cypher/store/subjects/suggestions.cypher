// The suggestions for a page of documents, by document and then the most probable first.
// Takes:   $start, $stop (the documents' keys), $ontology (key), $span
// Returns: rows of [document id, its labels, its rejected concept ids, [[concept id, name, probability]]]
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
MATCH (document)-[suggestion:SUGGESTED]->(concept)
WHERE $ontology < concept.key < $ontology + $span
WITH document, concept, suggestion ORDER BY suggestion.probability DESC, concept.key
WITH document, collect([concept.id, concept.name, suggestion.probability]) AS subjects
ORDER BY document.key
RETURN collect([
  document.id,
  [(document)-[:LABELLED]->(category) | category.name],
  coalesce(document.rejected_subjects, []),
  subjects
]) AS rows

// Deletes the SUGGESTED links from a page of documents to the concepts of one ontology.
// Takes: $start, $stop (the documents' keys), $ontology (key), $span
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
MATCH (document)-[suggestion:SUGGESTED]->(concept)
WHERE $ontology < concept.key < $ontology + $span
DELETE suggestion

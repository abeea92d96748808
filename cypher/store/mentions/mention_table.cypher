// A page of documents' mentions of one ontology, as parallel lists of positions and values.
// Takes: $start, $stop, $first (the corpus's first key), $low and $size (the ontology's), $property
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
MATCH (document)-[mention:MENTIONS]->(concept)
WITH document.key - $first AS row, concept.key - $low AS column, mention
WHERE 0 <= column < $size
RETURN collect(row) AS documents, collect(column) AS concepts, collect(mention[$property]) AS values

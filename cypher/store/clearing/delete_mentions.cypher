// Deletes a page of documents' mentions of one ontology.
// Takes: $after, $last; $low, $high (the ontology's keys)
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
MATCH (n)-[mention:MENTIONS]->(concept)
WHERE $low < concept.key < $high
DELETE mention

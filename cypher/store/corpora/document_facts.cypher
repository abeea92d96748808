// A page of documents without their texts, in order.
// Takes: $start, $stop, $first (the first category's key)
// Returns: facts of [id, split, the categories' positions]
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
WITH document ORDER BY document.key
RETURN collect([document.id, document.split, [(document)-[:LABELLED]->(category) | category.key - $first]]) AS facts

// Puts the documents without a label in none of the categories.
// Takes:   $start, $stop
// Returns: their keys
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop AND NOT EXISTS { (document)-[:LABELLED]->() }
SET document.empty_labels = 'none'
RETURN collect(document.key) AS keys

// Deletes a page of nodes.
// Takes: $after, $last
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
DETACH DELETE n

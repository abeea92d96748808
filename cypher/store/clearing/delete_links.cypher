// Deletes the links that leave a page of nodes.
// Takes: $after, $last
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
MATCH (n)-[link]->()
DELETE link

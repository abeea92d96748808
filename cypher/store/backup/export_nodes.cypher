// A page of nodes.
// Takes:   $after, $last
// Returns: rows of [labels, properties]
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
RETURN collect([labels(n), properties(n)]) AS rows

// The links from a page of nodes to other exported nodes.
// Takes:   $after, $last, $owners (the exported owners' keys), $span
// Returns: rows of [[type], key, the other key, properties]
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
MATCH (n)-[link]->(other:SuperconceptNode)
WHERE other.key - other.key % $span IN $owners
RETURN collect([[type(link)], n.key, other.key, properties(link)]) AS rows

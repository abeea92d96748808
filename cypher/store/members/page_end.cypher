// The last key of the page that follows $after, or null.
// Takes: $after, $stop, $length
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key < $stop
WITH n.key AS key ORDER BY key LIMIT $length
RETURN max(key) AS last

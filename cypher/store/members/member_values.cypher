// One property of a page of concepts or documents, in order.
// Takes: $start, $stop, $property
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $start <= n.key < $stop
WITH n ORDER BY n.key
RETURN collect(n[$property]) AS values

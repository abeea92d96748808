// A page of nodes: a row for each set of labels and properties.
// Takes:   $after, $last
// Returns: shape (the labels), names (of the properties), columns (one for each name)
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
WITH labels(n) AS shape, properties(n) AS own
WITH shape, keys(own) AS names, collect(own) AS rows
RETURN shape, names, [name IN names | [row IN rows | row[name]]] AS columns

// The links from a page of nodes to other exported nodes: a row for each type and set of properties.
// Takes:   $after, $last, $owners (the exported owners' keys), $span
// Returns: shape ([type]), names (of the properties), columns (the two ends' keys, then one for each name)
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key <= $last
MATCH (n)-[link]->(other)
WITH n.key AS source, other.key AS target, type(link) AS type, properties(link) AS own
WHERE other:SuperconceptNode AND target - target % $span IN $owners
WITH type, keys(own) AS names, collect(source) AS sources, collect(target) AS targets, collect(own) AS rows
RETURN [type] AS shape, names, [sources, targets] + [name IN names | [row IN rows | row[name]]] AS columns

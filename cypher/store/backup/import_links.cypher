// Creates links of one type. Each node is looked up once, and a link to a missing one is left out.
// Takes: $keys (ascending), $sources and $targets (indices into $keys), $columns; the type and the properties
UNWIND $keys AS key
OPTIONAL MATCH (node:SuperconceptNode {key: key}) USING INDEX SEEK node:SuperconceptNode(key)
WITH node ORDER BY key
WITH collect([node]) AS nodes
UNWIND range(0, size($sources) - 1) AS i
WITH nodes[$sources[i]][0] AS source, nodes[$targets[i]][0] AS target, i
WHERE source IS NOT NULL AND target IS NOT NULL
CREATE (source)-[:<<shape>> {<<properties>>}]->(target)

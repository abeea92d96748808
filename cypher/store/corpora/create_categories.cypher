// Takes: $owner, $start (the first key), $names
MATCH (corpus:SuperconceptNode {key: $owner}) USING INDEX SEEK corpus:SuperconceptNode(key)
UNWIND range(0, size($names) - 1) AS i
CREATE (corpus)-[:HAS_CATEGORY]->(:SuperconceptNode:Category {key: $start + i, name: $names[i]})

// A corpus's categories, as parallel lists.
// Takes: $corpus (key)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (corpus)-[:HAS_CATEGORY]->(category)
RETURN collect(category.name) AS names, collect(category.key) AS keys

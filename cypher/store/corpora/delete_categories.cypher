// Deletes categories that have lost their last document.
// Takes: $corpus (key), $names
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (corpus)-[:HAS_CATEGORY]->(category)
WHERE category.name IN $names
DETACH DELETE category

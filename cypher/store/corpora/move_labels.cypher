// Links staged documents to the categories of the corpus that they join.
// Takes: $extra (key), $categories (keys by name)
MATCH (extra:SuperconceptNode {key: $extra}) USING INDEX SEEK extra:SuperconceptNode(key)
MATCH (extra)-[:HAS_CATEGORY]->(staged)
WITH staged, $categories[staged.name] AS key
MATCH (category:SuperconceptNode {key: key}) USING INDEX SEEK category:SuperconceptNode(key)
MATCH (staged)<-[old:LABELLED]-(document)
CREATE (document)-[:LABELLED]->(category)
DELETE old

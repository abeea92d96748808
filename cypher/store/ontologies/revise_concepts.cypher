// Rewrites some concepts, and deletes their own links.
// Takes: $rows of [key, name, synonyms, tree numbers]
UNWIND $rows AS row
MATCH (concept:SuperconceptNode {key: row[0]}) USING INDEX SEEK concept:SuperconceptNode(key)
SET concept.name = row[1], concept.synonyms = row[2], concept.tree_numbers = row[3]
WITH concept
MATCH (concept)-[link:BROADER|RELATED]->()
DELETE link

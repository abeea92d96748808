// Labels documents that have no LABELLED links.
// Takes: $rows of [key, the categories' keys, empty_labels]
UNWIND $rows AS row
MATCH (document:SuperconceptNode {key: row[0]}) USING INDEX SEEK document:SuperconceptNode(key)
SET document.empty_labels = row[2]
WITH document, row
UNWIND row[1] AS label
MATCH (category:SuperconceptNode {key: label}) USING INDEX SEEK category:SuperconceptNode(key)
CREATE (document)-[:LABELLED]->(category)

// Creates a page of documents.
// Takes: $owner, $start (the first key), $rows of [id, title, text, split, empty_labels, the categories' keys]
MATCH (corpus:SuperconceptNode {key: $owner}) USING INDEX SEEK corpus:SuperconceptNode(key)
UNWIND range(0, size($rows) - 1) AS i
WITH corpus, $start + i AS key, $rows[i] AS row
CREATE (document:SuperconceptNode:Document {
  key: key, id: row[0], title: row[1], text: row[2], split: row[3], empty_labels: row[4]
})-[:IN]->(corpus)
WITH document, row
UNWIND row[5] AS label
MATCH (category:SuperconceptNode {key: label}) USING INDEX SEEK category:SuperconceptNode(key)
CREATE (document)-[:LABELLED]->(category)

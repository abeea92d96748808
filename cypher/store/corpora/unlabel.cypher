// Takes: $keys (of documents)
UNWIND $keys AS key
MATCH (document:SuperconceptNode {key: key}) USING INDEX SEEK document:SuperconceptNode(key)
MATCH (document)-[link:LABELLED]->()
DELETE link

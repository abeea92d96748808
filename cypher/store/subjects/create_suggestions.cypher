// Creates SUGGESTED links, from parallel lists.
// Takes: $documents, $concepts (keys), $probabilities
UNWIND range(0, size($documents) - 1) AS i
MATCH (document:SuperconceptNode {key: $documents[i]}) USING INDEX SEEK document:SuperconceptNode(key)
WITH i, document
MATCH (concept:SuperconceptNode {key: $concepts[i]}) USING INDEX SEEK concept:SuperconceptNode(key)
CREATE (document)-[:SUGGESTED {probability: $probabilities[i]}]->(concept)

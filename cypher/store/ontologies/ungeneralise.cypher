// Deletes the SUPERCONCEPT links from some concepts.
// Takes: $keys
UNWIND $keys AS key
MATCH (concept:SuperconceptNode {key: key}) USING INDEX SEEK concept:SuperconceptNode(key)
MATCH (concept)-[up:SUPERCONCEPT]->()
DELETE up

// Creates MENTIONS links from parallel lists.
// Takes: $documents, $concepts (keys), $title_counts; $starts and $ends, which $offsets divides among the links
UNWIND range(0, size($documents) - 1) AS i
MATCH (document:SuperconceptNode {key: $documents[i]}) USING INDEX SEEK document:SuperconceptNode(key)
MATCH (concept:SuperconceptNode {key: $concepts[i]}) USING INDEX SEEK concept:SuperconceptNode(key)
WITH document, concept, i, $offsets[i] AS low, $offsets[i + 1] AS high
CREATE (document)-[:MENTIONS {
  count: high - low, title_count: $title_counts[i], starts: $starts[low..high], ends: $ends[low..high]
}]->(concept)

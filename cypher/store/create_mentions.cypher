// Creates the MENTIONS links of a page of documents, from parallel lists.
// Takes: $start, $stop; $concepts (keys) and $title_counts, which $bounds divides among the documents;
//        $starts and $ends, which $offsets divides among the links
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
WITH document, document.key - $start AS row
UNWIND range($bounds[row], $bounds[row + 1] - 1) AS i
MATCH (concept:SuperconceptNode {key: $concepts[i]}) USING INDEX SEEK concept:SuperconceptNode(key)
WITH document, concept, i, $offsets[i] AS low, $offsets[i + 1] AS high
CREATE (document)-[:MENTIONS {
  count: high - low, title_count: $title_counts[i], starts: $starts[low..high], ends: $ends[low..high]
}]->(concept)

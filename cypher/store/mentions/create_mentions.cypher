// Creates the MENTIONS links of a page of documents, from parallel lists.
// Takes: $start, $stop; $keys (of the concepts, each once);
//        $concepts (indices into $keys), $title_counts and $negated_counts, which $bounds divides among the documents;
//        $starts, $ends and $negated, which $offsets divides among the links
UNWIND $keys AS key
MATCH (concept:SuperconceptNode {key: key}) USING INDEX SEEK concept:SuperconceptNode(key)
WITH concept ORDER BY key
WITH collect(concept) AS concepts WHERE size(concepts) = size($keys)
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
WITH concepts, document, document.key - $start AS row
UNWIND range($bounds[row], $bounds[row + 1] - 1) AS i
WITH document, concepts[$concepts[i]] AS concept, i, $offsets[i] AS low, $offsets[i + 1] AS high
CREATE (document)-[:MENTIONS {
  count: high - low, title_count: $title_counts[i], negated_count: $negated_counts[i],
  starts: $starts[low..high], ends: $ends[low..high], negated: $negated[low..high]
}]->(concept)

// Some concepts and documents, and the direct links among them.
// Takes: $ontology, $corpus (keys, or null), $span, $concepts, $documents (ids)
WITH COLLECT {
  MATCH (concept:Concept) USING INDEX SEEK concept:Concept(id)
  WHERE concept.id IN $concepts AND concept:SuperconceptNode AND $ontology < concept.key < $ontology + $span
  RETURN concept
} + COLLECT {
  MATCH (document:Document) USING INDEX SEEK document:Document(id)
  WHERE document.id IN $documents AND document:SuperconceptNode AND $corpus < document.key < $corpus + $span
  RETURN document
} AS nodes
UNWIND nodes AS node
RETURN node, [(node)-[link:BROADER|RELATED|MENTIONS]->(other) WHERE other.id IN $concepts
              AND $ontology < other.key < $ontology + $span | link] AS links

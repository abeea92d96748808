// The names of some concepts of an ontology.
// Takes: $ontology (key), $span, $ids
MATCH (concept:Concept) USING INDEX SEEK concept:Concept(id)
WHERE concept.id IN $ids AND concept:SuperconceptNode AND $ontology < concept.key < $ontology + $span
RETURN concept.id AS id, concept.name AS name

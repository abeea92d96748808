// The concepts of an ontology that have one of some ids.
// Takes: $start, $stop (its concepts' keys), $ids
MATCH (concept:Concept) USING INDEX SEEK concept:Concept(id)
WHERE concept.id IN $ids AND concept:SuperconceptNode AND $start <= concept.key < $stop
RETURN concept.id AS id, concept.name AS name
ORDER BY concept.key

// Returns a row if an ontology has a concept with this id.
// Takes: $start, $stop (its concepts' keys), $text
MATCH (concept:Concept {id: $text}) USING INDEX SEEK concept:Concept(id)
WHERE concept:SuperconceptNode AND $start <= concept.key < $stop
RETURN concept.id AS id

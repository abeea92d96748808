// The concepts of an ontology with this synonym, in any letter case.
// Takes: $start, $stop (its concepts' keys), $text
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop AND any(label IN concept.synonyms WHERE toLower(label) = toLower($text))
RETURN concept.id AS id, $text IN concept.synonyms AS exact

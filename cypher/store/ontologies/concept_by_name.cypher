// The concepts of an ontology with this name, in any letter case.
// Takes: $start, $stop (its concepts' keys), $text
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop AND toLower(concept.name) = toLower($text)
RETURN concept.id AS id, concept.name = $text AS exact

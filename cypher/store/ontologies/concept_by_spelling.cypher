// The concepts of an ontology whose id or name, in lower case, is one of some spellings.
// Takes: $start, $stop (its concepts' keys), $spellings, $all_labels (whether tree numbers and synonyms count too)
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop
WITH concept, CASE WHEN $all_labels THEN concept.tree_numbers + concept.synonyms ELSE [concept.id, concept.name] END AS labels
WHERE any(label IN labels WHERE toLower(label) IN $spellings)
RETURN concept.id AS id, concept.name AS name, concept.synonyms AS synonyms, concept.tree_numbers AS tree_numbers
ORDER BY concept.key

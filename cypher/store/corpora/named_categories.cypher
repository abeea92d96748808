// Those of a corpus's categories that have certain names.
// Takes:   $corpus (key), $names
// Returns: found (pairs of name and key), last (the highest key of any of its categories, or null)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (corpus)-[:HAS_CATEGORY]->(category)
RETURN collect(CASE WHEN category.name IN $names THEN [category.name, category.key] END) AS found,
       max(category.key) AS last

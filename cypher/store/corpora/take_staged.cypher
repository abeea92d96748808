// Takes staged documents from their writer. Returns no row if they have been taken before.
// Takes: $key
MATCH (extra:SuperconceptNode {key: $key}) USING INDEX SEEK extra:SuperconceptNode(key)
WHERE extra.writer IS NOT NULL
REMOVE extra.writer
RETURN extra.key AS key

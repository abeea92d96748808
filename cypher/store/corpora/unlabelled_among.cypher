// Those of some documents that still wait for a label, in the order of the keys given.
// Takes:   $keys, $length
// Returns: key, id, title, opening (the text's first $length characters)
UNWIND range(0, size($keys) - 1) AS place
MATCH (document:SuperconceptNode {key: $keys[place]}) USING INDEX SEEK document:SuperconceptNode(key)
WHERE NOT (document)-[:LABELLED]->() AND coalesce(document.empty_labels, '') <> 'none'
RETURN document.key AS key, document.id AS id, document.title AS title, left(document.text, $length) AS opening
ORDER BY place

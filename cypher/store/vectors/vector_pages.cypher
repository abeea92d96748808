// The next pages of a corpus's vectors, of one embedder or of all.
// Takes:   $start, $stop (keys), $embedder (a digest, or null), $length
// Returns: key, embedder, texts (their hashes), data; in the order of the keys
MATCH (page:SuperconceptNode) USING INDEX SEEK page:SuperconceptNode(key)
WHERE $start <= page.key < $stop AND ($embedder IS NULL OR page.embedder = $embedder)
WITH page ORDER BY page.key LIMIT $length
RETURN page.key AS key, page.embedder AS embedder, page.texts AS texts, page.data AS data

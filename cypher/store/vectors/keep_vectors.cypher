// Keeps a page of vectors under the corpus's next free key, unless the corpus is being cleared away.
// Takes: $corpus (key), $start, $stop (the keys of its pages of vectors), $embedder, $texts, $data
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
SET corpus.locked = true
REMOVE corpus.locked
WITH corpus WHERE corpus.name IS NOT NULL OR corpus.writer IS NOT NULL
OPTIONAL MATCH (page:SuperconceptNode) USING INDEX SEEK page:SuperconceptNode(key)
WHERE $start <= page.key < $stop
WITH corpus, coalesce(max(page.key) + 1, $start) AS key
CREATE (:SuperconceptNode:SuperconceptCache {key: key, embedder: $embedder, texts: $texts, data: $data})

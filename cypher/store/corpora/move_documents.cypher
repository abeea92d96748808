// Moves staged documents to the end of a corpus, whose mentions are then no longer complete.
// Takes: $corpus, $extra (keys), $shift (from their keys to their new ones)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (extra:SuperconceptNode {key: $extra}) USING INDEX SEEK extra:SuperconceptNode(key)
SET corpus.locked = true
REMOVE corpus.locked
FOREACH (annotated IN [(corpus)-[link:ANNOTATED]->() | link] | DELETE annotated)
WITH corpus, extra
MATCH (extra)<-[old:IN]-(document)
SET document.key = document.key + $shift
CREATE (document)-[:IN]->(corpus)
DELETE old

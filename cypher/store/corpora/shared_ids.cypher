// The ids of staged documents that the corpus has already.
// Takes: $corpus, $extra (keys), $span
MATCH (extra:SuperconceptNode {key: $extra}) USING INDEX SEEK extra:SuperconceptNode(key)
MATCH (extra)<-[:IN]-(new)
WITH new.id AS id
MATCH (old:Document {id: id}) USING INDEX SEEK old:Document(id)
WITH id, old WHERE old:SuperconceptNode AND $corpus < old.key < $corpus + $span
RETURN id

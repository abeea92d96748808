// The first characters of some documents of a corpus.
// Takes: $corpus (key), $span, $ids, $length
MATCH (document:Document) USING INDEX SEEK document:Document(id)
WHERE document.id IN $ids AND document:SuperconceptNode AND $corpus < document.key < $corpus + $span
RETURN document.id AS id, left(document.text, $length) AS text

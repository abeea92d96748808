// One document of a corpus.
// Takes: $corpus (key), $span, $document (id)
MATCH (document:Document {id: $document}) USING INDEX SEEK document:Document(id)
WHERE document:SuperconceptNode AND $corpus < document.key < $corpus + $span
RETURN document.text AS text, document.split AS split, document.empty_labels AS empty_labels,
       [(document)-[:LABELLED]->(category) | category.name] AS labels

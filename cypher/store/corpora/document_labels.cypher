// The labels of some documents of a corpus.
// Takes:   $corpus (key), $span, $ids
// Returns: rows of [id, key, labels, what their absence means]
UNWIND $ids AS id
MATCH (document:Document {id: id}) USING INDEX SEEK document:Document(id)
WITH document WHERE document:SuperconceptNode AND $corpus < document.key < $corpus + $span
WITH document, [(document)-[:LABELLED]->(category) | category.name] AS labels
RETURN collect([
  document.id, document.key, labels, CASE WHEN labels = [] THEN coalesce(document.empty_labels, 'unlabelled') END
]) AS rows

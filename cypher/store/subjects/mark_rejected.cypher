// Enters a concept among those rejected for a document, or takes it out.
// Takes: $document (key), $concept (id), $rejected (true or false)
MATCH (document:SuperconceptNode {key: $document}) USING INDEX SEEK document:SuperconceptNode(key)
WITH document, [id IN coalesce(document.rejected_subjects, []) WHERE id <> $concept] AS others
SET document.rejected_subjects = CASE WHEN $rejected THEN others + $concept WHEN others <> [] THEN others END

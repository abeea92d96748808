// A page of documents without their texts, in order, as parallel lists.
// Takes:   $start, $stop
// Returns: ids, splits and empty_labels ('' where there is none), categories (lists of keys)
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
WITH document ORDER BY document.key
RETURN collect(document.id) AS ids, collect(coalesce(document.split, '')) AS splits,
       collect(coalesce(document.empty_labels, '')) AS empty_labels,
       collect([(document)-[:LABELLED]->(category) | category.key]) AS categories

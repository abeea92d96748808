// Records what it means that some documents have no label.
// Takes: $keys, $empty_labels ('none', or null for unlabelled)
UNWIND $keys AS key
MATCH (document:SuperconceptNode {key: key}) USING INDEX SEEK document:SuperconceptNode(key)
SET document.empty_labels = $empty_labels

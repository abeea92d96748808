// Keeps a compiled annotator, unless its ontology has changed.
// Takes: $owner, $revision, $key, $version, $data
MATCH (ontology:SuperconceptNode {key: $owner}) USING INDEX SEEK ontology:SuperconceptNode(key)
SET ontology.locked = true
REMOVE ontology.locked
WITH ontology WHERE ontology.name IS NOT NULL AND coalesce(ontology.revision, 0) = $revision
MERGE (cache:SuperconceptNode {key: $key})
SET cache:SuperconceptCache, cache.version = $version, cache.data = $data

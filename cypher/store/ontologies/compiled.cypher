// An ontology's compiled annotator.
// Takes: $key, $version
MATCH (cache:SuperconceptNode {key: $key}) USING INDEX SEEK cache:SuperconceptNode(key)
WHERE cache.version = $version
RETURN cache.data AS data

// Names an owner. Returns no row if it has been abandoned.
// Takes: $key, $name, $size, $digest, $source, $summary, $revision, $text_digests
MATCH (owner:SuperconceptNode {key: $key}) USING INDEX SEEK owner:SuperconceptNode(key)
WHERE owner.writer IS NOT NULL OR owner.name IS NOT NULL
SET owner.name = $name, owner.size = $size, owner.digest = $digest, owner.source = $source,
    owner.summary = $summary, owner.revision = $revision, owner.text_digests = $text_digests
REMOVE owner.writer, owner.batch, owner.deeper
RETURN owner.key AS key

// Records what an owner's content was last read from.
// Takes: $key, $source
MATCH (owner:SuperconceptNode {key: $key}) USING INDEX SEEK owner:SuperconceptNode(key)
SET owner.source = coalesce($source, owner.source)

// Takes the writer from those owners that still have no name, so that they never get one.
// Takes: $keys
UNWIND $keys AS key
MATCH (owner:SuperconceptNode {key: key}) USING INDEX SEEK owner:SuperconceptNode(key)
WHERE owner.name IS NULL
REMOVE owner.writer
RETURN key

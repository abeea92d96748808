// Locks an owner, and returns a row if it is there to be cleared.
// Takes: $key
MATCH (owner:SuperconceptNode {key: $key}) USING INDEX SEEK owner:SuperconceptNode(key)
SET owner.locked = true
REMOVE owner.locked
WITH owner WHERE owner.name IS NULL AND owner.writer IS NULL
RETURN owner.key AS key

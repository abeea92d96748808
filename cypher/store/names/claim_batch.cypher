// Locks a load's owners and numbers its batch. An abandoned owner gives no row.
// Takes: $keys, $batch
// Returns: fresh (false if the batch has been committed before)
UNWIND $keys AS key
MATCH (owner:SuperconceptNode {key: key}) USING INDEX SEEK owner:SuperconceptNode(key)
SET owner.locked = true
REMOVE owner.locked
WITH owner, coalesce(owner.batch, 0) < $batch AS fresh
WHERE owner.writer IS NOT NULL
SET owner.batch = $batch
RETURN fresh

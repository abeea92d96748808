// Locks all that has a name, so that no annotation is committed until the transaction ends.
MATCH (owner:SuperconceptOwner) USING SCAN owner:SuperconceptOwner
WHERE owner.name IS NOT NULL
WITH owner ORDER BY owner.holds, owner.key
SET owner.locked = true
REMOVE owner.locked

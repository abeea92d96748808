// Locks the one node that guards all names, until the transaction ends.
// Takes: $format, for a new database
MERGE (database:SuperconceptNode {key: 0})
ON CREATE SET database:SuperconceptDatabase, database.format = $format
SET database.locked = true
REMOVE database.locked
RETURN database.format AS format

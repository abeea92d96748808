// Waits until the key index can be used.
CALL db.awaitIndex('superconcept_key')

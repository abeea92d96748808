// Creates a nameless owner. Returns no row if another writer has the key.
// Takes: $key, $kind, $writer
MERGE (owner:SuperconceptNode {key: $key})
ON CREATE SET owner:SuperconceptOwner:<<label>>, owner.holds = $kind, owner.writer = $writer
WITH owner WHERE owner.writer = $writer AND owner.holds = $kind
RETURN owner.key AS key

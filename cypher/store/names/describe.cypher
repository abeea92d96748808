// Sets properties of an owner.
// Takes: $key, $properties
MATCH (owner:SuperconceptNode {key: $key}) USING INDEX SEEK owner:SuperconceptNode(key)
SET owner += $properties

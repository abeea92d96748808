// Deletes an owner whose members are gone.
// Takes: $key
MATCH (owner:SuperconceptNode {key: $key}) USING INDEX SEEK owner:SuperconceptNode(key)
DETACH DELETE owner

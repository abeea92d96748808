// Takes a name from its owner, with the ANNOTATED links that depend on it, unless its key is $spared.
// Takes: $kind, $name, $spared
MATCH (owner:SuperconceptOwner) USING SCAN owner:SuperconceptOwner
WHERE owner.holds = $kind AND owner.name = $name AND owner.key <> $spared
REMOVE owner.name
WITH owner
MATCH (owner)-[annotated:ANNOTATED]-()
DELETE annotated

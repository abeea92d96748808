// The owners that are being filled, or wait to be cleared away.
MATCH (owner:SuperconceptOwner) USING SCAN owner:SuperconceptOwner
WHERE owner.name IS NULL
RETURN owner.key AS key, owner.writer AS writer

// The owners that have a name.
// Takes: $kind, $name (null for any)
MATCH (owner:SuperconceptOwner) USING SCAN owner:SuperconceptOwner
WHERE owner.name = coalesce($name, owner.name) AND owner.holds = coalesce($kind, owner.holds)
RETURN owner.holds AS kind, owner.name AS name, owner.key AS key, owner.size AS size,
       owner.digest AS digest, owner.source AS source, owner.summary AS summary,
       coalesce(owner.revision, 0) AS revision, coalesce(owner.text_digests, []) AS text_digests
ORDER BY kind, name

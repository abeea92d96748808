// The ontology's own links from a page of concepts.
// Takes: $start, $stop, $first (the key of position 0)
// Returns: links of [position, the other position, kind (null for BROADER)]
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop
MATCH (concept)-[link:BROADER|RELATED]->(other)
RETURN collect([concept.key - $first, other.key - $first, link.kind]) AS links

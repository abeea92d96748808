// The SUPERCONCEPT links from a page of concepts, as parallel lists of positions.
// Takes: $start, $stop, $first (the key of position 0)
MATCH (concept:SuperconceptNode) USING INDEX SEEK concept:SuperconceptNode(key)
WHERE $start <= concept.key < $stop
MATCH (concept)-[up:SUPERCONCEPT]->(above)
RETURN collect(concept.key - $first) AS below, collect(above.key - $first) AS above,
       collect(up.distance) AS distance

// The last key of the page that follows $after, or null.
// A page ends after $length nodes, or once 100,000 links leave them, so that it fits in one transaction.
// Takes: $after, $stop, $length
MATCH (n:SuperconceptNode) USING INDEX SEEK n:SuperconceptNode(key)
WHERE $after < n.key < $stop
WITH n, n.key AS key ORDER BY key LIMIT $length
WITH collect({key: key, links: COUNT { (n)-->() }}) AS nodes
WITH reduce(page = {key: null, links: 0}, node IN nodes |
  CASE WHEN page.links < 100000 THEN {key: node.key, links: page.links + node.links} ELSE page END) AS page
RETURN page.key AS last

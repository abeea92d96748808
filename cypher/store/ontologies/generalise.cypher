// Links some concepts to every concept above them, and to themselves at distance 0.
// Between two concepts with tree numbers, the upper one's number must be a prefix of the lower one's, and the
// distance is the fewest levels between them. Otherwise it is the shortest BROADER path.
// Takes: $owner, $keys, $max_depth; the reach, which is $max_depth + 1
UNWIND $keys AS key
MATCH (concept:SuperconceptNode {key: key}) USING INDEX SEEK concept:SuperconceptNode(key)
// min(length(path)) has to follow at once: only then does the planner search breadth first.
MATCH path = (concept)-[:BROADER*0..<<reach>>]->(above)
WITH concept, above, min(length(path)) AS steps
WITH concept, above, steps, concept.tree_numbers AS own, above.tree_numbers AS tops
WITH concept, above, CASE
  WHEN steps = 0 OR own = [] OR tops = [] THEN steps
  ELSE reduce(least = null, top IN tops |
    reduce(fewest = least, levels IN [n IN own WHERE n STARTS WITH top + '.' | size(split(substring(n, size(top) + 1), '.'))] |
      CASE WHEN fewest < levels THEN fewest ELSE levels END))
END AS distance
WHERE distance IS NOT NULL
FOREACH (_ IN CASE WHEN distance <= $max_depth THEN [1] END |
  CREATE (concept)-[:SUPERCONCEPT {distance: distance}]->(above))
WITH max(distance) AS depth WHERE depth > $max_depth
MATCH (ontology:SuperconceptNode {key: $owner}) USING INDEX SEEK ontology:SuperconceptNode(key)
SET ontology.deeper = true

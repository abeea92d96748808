// Describes an experiment and creates its runs.
// Takes: $key, $properties, $runs of [properties, the properties of each learned dependency]
MATCH (experiment:SuperconceptNode {key: $key}) USING INDEX SEEK experiment:SuperconceptNode(key)
SET experiment += $properties
FOREACH (given IN $runs |
  CREATE (experiment)-[:HAS_RUN]->(run:SuperconceptNode:Run)
  SET run = given[0]
  FOREACH (properties IN given[1] |
    CREATE (run)-[:LEARNED]->(dependency:SuperconceptNode:Dependency)
    SET dependency = properties))

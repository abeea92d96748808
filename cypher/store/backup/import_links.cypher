// Takes: $rows of [key, the other key, properties]; the type
UNWIND $rows AS row
MATCH (n:SuperconceptNode {key: row[0]}) USING INDEX SEEK n:SuperconceptNode(key)
MATCH (other:SuperconceptNode {key: row[1]}) USING INDEX SEEK other:SuperconceptNode(key)
CREATE (n)-[link:<<shape>>]->(other)
SET link = row[2]

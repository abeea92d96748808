// Takes: $rows of [key, name]
UNWIND $rows AS row
MATCH (category:SuperconceptNode {key: row[0]}) USING INDEX SEEK category:SuperconceptNode(key)
SET category.name = row[1]

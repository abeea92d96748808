// Takes: $rows of properties; the labels
UNWIND $rows AS properties
CREATE (n:<<shape>>)
SET n = properties

// Takes: $format
MATCH (database:SuperconceptDatabase)
SET database.format = $format

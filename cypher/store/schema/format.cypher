// The database's format version, or no row in a new database.
MATCH (database:SuperconceptDatabase)
RETURN database.format AS format

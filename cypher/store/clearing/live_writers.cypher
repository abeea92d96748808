// The loads whose connection is still open.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.superconcept IS NOT NULL
RETURN metaData.superconcept AS writer

// The documents of an experiment.
// Takes:   $key
// Returns: truth ([ids, labels]), predicted (the ids that one of its runs answered for)
MATCH (experiment:SuperconceptNode {key: $key}) USING INDEX SEEK experiment:SuperconceptNode(key)
RETURN [experiment.documents, experiment.labels] AS truth,
       coalesce(head([(experiment)-[:HAS_RUN]->(run) WHERE run.documents <> [] | run.documents]), []) AS predicted

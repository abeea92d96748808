// Takes: $key, $predictions (whether the scored documents' labels are wanted)
MATCH (experiment:SuperconceptNode {key: $key}) USING INDEX SEEK experiment:SuperconceptNode(key)
RETURN experiment.tables AS tables,
       CASE WHEN $predictions THEN [experiment.documents, experiment.labels] ELSE [[], []] END AS truth

// The documents for which two runs of an experiment predict different labels.
// A run that does not list a document predicts no label for it.
// Takes:   $experiment (its id), $run, $other_run (their names), $skip, $limit
// Returns: document, labels, predicted, other_predicted
MATCH (experiment:Experiment:SuperconceptNode {name: $experiment}) USING SCAN experiment:Experiment
MATCH (experiment)-[:HAS_RUN]->(run {name: $run})
MATCH (experiment)-[:HAS_RUN]->(other {name: $other_run})
UNWIND [['truth', experiment.documents, experiment.labels],
        ['run', run.documents, run.predictions],
        ['other', other.documents, other.predictions]] AS list
WITH list[0] AS side, list[1] AS documents, list[2] AS labels
UNWIND range(0, size(documents) - 1) AS i
WITH documents[i] AS document, max(i) AS position,
     max(CASE side WHEN 'truth' THEN labels[i] ELSE '' END) AS truth,
     max(CASE side WHEN 'run' THEN labels[i] ELSE '' END) AS one,
     max(CASE side WHEN 'other' THEN labels[i] ELSE '' END) AS two
WHERE one <> two
WITH document, truth, one, two
ORDER BY position, document
SKIP $skip LIMIT $limit
WITH document, [joined IN [truth, one, two] | [label IN split(joined, '\u0000') WHERE label <> '']] AS lists
RETURN document, lists[0] AS labels, lists[1] AS predicted, lists[2] AS other_predicted

// The documents for which two runs of an experiment predict different labels.
// Takes:   $experiment (its id), $run, $other_run (their names), $skip, $limit
// Returns: document, labels, predicted, other_predicted
MATCH (experiment:Experiment:SuperconceptNode {name: $experiment}) USING SCAN experiment:Experiment
MATCH (experiment)-[:HAS_RUN]->(run {name: $run})
MATCH (experiment)-[:HAS_RUN]->(other {name: $other_run})
WITH run.documents AS documents, experiment.labels AS truth, run.predictions AS one, other.predictions AS two
UNWIND [i IN range(0, size(documents) - 1) WHERE one[i] <> two[i]][$skip..$skip + $limit] AS i
WITH documents[i] AS document,
     [labels IN [truth[i], one[i], two[i]] | [label IN split(labels, '\u0000') WHERE label <> '']] AS lists
RETURN document, lists[0] AS labels, lists[1] AS predicted, lists[2] AS other_predicted

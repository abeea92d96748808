// An experiment's runs, each beside its first one, which is the baseline.
// Takes:   $experiment (its id)
// Returns: run, metric, score, gain, configuration; best first
MATCH (experiment:Experiment:SuperconceptNode {name: $experiment}) USING SCAN experiment:Experiment
MATCH (experiment)-[:HAS_RUN]->(run)
WITH run ORDER BY run.key
WITH collect(run) AS runs
UNWIND runs AS run
RETURN run.name AS run, run.metric AS metric, run.score AS score, run.score - runs[0].score AS gain,
       run.configuration AS configuration
ORDER BY score DESC, run

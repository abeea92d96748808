// An experiment's runs, each beside its baseline: the first run of the same task.
// A comparison or a clustering is one task. In Bloehdorn's experiment each table is one, and in Ankolekar's
// each category, kind of classifier and number of features, where the first run selects by chi-square.
// Takes:   $experiment (its id)
// Returns: run, metric, score, gain, configuration, baseline (its name); best first
MATCH (experiment:Experiment:SuperconceptNode {name: $experiment}) USING SCAN experiment:Experiment
MATCH (experiment)-[:HAS_RUN]->(run)
// The papers' runs are named like 'Table 1: none, term' and 'cocoa: naive Bayes, chi2, 20 features'.
WITH run, CASE experiment.kind
  WHEN 'bloehdorn' THEN [split(run.name, ':')[0]]
  WHEN 'ankolekar' THEN [split(run.name, ':')[0], run.name CONTAINS 'KDB', split(run.name, ', ')[-1]]
  ELSE [] END AS task
ORDER BY run.key
WITH task, collect(run) AS runs
UNWIND runs AS run
RETURN run.name AS run, run.metric AS metric, run.score AS score, run.score - runs[0].score AS gain,
       run.configuration AS configuration, runs[0].name AS baseline
ORDER BY score DESC, run

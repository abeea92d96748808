// An experiment's runs, in order.
// Takes: $key, $predictions (whether they are wanted)
MATCH (experiment:SuperconceptNode {key: $key}) USING INDEX SEEK experiment:SuperconceptNode(key)
MATCH (experiment)-[:HAS_RUN]->(run)
RETURN run.name AS name, run.configuration AS configuration, run.metric AS metric, run.score AS score,
       run.scores AS scores,
       CASE WHEN $predictions THEN [run.documents, run.predictions] ELSE [[], []] END AS predictions,
       [(run)-[:LEARNED]->(d) | [d.key, d.feature, d.parent, d.strength]] AS dependencies
ORDER BY run.key

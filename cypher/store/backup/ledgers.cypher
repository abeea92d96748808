// How far every annotation has come.
MATCH (corpus:SuperconceptOwner) USING SCAN corpus:SuperconceptOwner
MATCH (corpus)-[ledger:ANNOTATING|ANNOTATED]->(ontology)
RETURN corpus.key AS corpus, ontology.key AS ontology, type(ledger) AS type, properties(ledger) AS ledger
ORDER BY corpus, ontology, type

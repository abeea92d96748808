// A document's concepts, with every superconcept up to $h steps above them.
// Takes:   $corpus, $ontology, $document, $h
// Returns: id, name, count, distance (from the nearest concept in the text); highest count first
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
MATCH (document:Document {id: $document}) USING INDEX SEEK document:Document(id)
WHERE (document)-[:IN]->(corpus)
WITH DISTINCT ontology, document
MATCH (document)-[mention:MENTIONS]->(found)
WHERE (found)-[:IN]->(ontology)
WITH DISTINCT found, mention
MATCH (found)-[up:SUPERCONCEPT]->(concept)
WHERE up.distance <= $h
WITH concept, sum(mention.count) AS count, min(up.distance) AS distance
RETURN concept.id AS id, concept.name AS name, count, distance
ORDER BY count DESC, distance, name, id

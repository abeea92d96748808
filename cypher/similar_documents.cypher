// The documents that share superconcepts with a document, within $h steps on either side.
// Each concept in the other document scores by its nearest meeting point: 1 / 2^(the steps of both).
// Takes:   $corpus, $ontology, $document, $h, $skip, $limit
// Returns: document, title, score, ids and names (of the meeting points); highest score first
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
MATCH (document:Document {id: $document}) USING INDEX SEEK document:Document(id)
WHERE (document)-[:IN]->(corpus)
WITH DISTINCT corpus.key AS first, ontology, document
MATCH (document)-[:MENTIONS]->(found)-[up:SUPERCONCEPT]->(shared)
WHERE up.distance <= $h AND (found)-[:IN]->(ontology)
WITH first, document, shared, min(up.distance) AS steps
MATCH (shared)<-[down:SUPERCONCEPT]-(cousin)
WHERE down.distance <= $h AND (cousin)<-[:MENTIONS]-()
WITH first, document, cousin, min([steps + down.distance, shared.id, shared.name]) AS nearest
WITH first, document, cousin, nearest, 0.5 ^ nearest[0] AS weight
MATCH (cousin)<-[:MENTIONS]-(other)
WITH first, document, other, sum(weight) AS score, collect(nearest) AS points
// A member's key lies within 2^32 above its owner's, which is quicker to test than its IN link.
WHERE other <> document AND first < other.key < first + 4294967296
WITH other, score, points
ORDER BY score DESC, other.key
SKIP $skip LIMIT $limit
WITH other, score, COLLECT { UNWIND points AS point WITH point[1..] AS pair, min(point[0]) AS steps RETURN pair ORDER BY steps, pair } AS pairs
RETURN other.id AS document, other.title AS title, score, [pair IN pairs | pair[0]] AS ids, [pair IN pairs | pair[1]] AS names

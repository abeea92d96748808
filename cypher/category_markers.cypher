// The concepts that mark a category, by their mentions inside and outside it.
// The score is the signed root of chi-square for that 2x2 table of mentions.
// Takes:   $corpus, $ontology, $category, $h, $skip, $limit
// Returns: id, name, inside, outside, score; highest score first
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
WITH DISTINCT corpus, ontology
MATCH (corpus)-[:HAS_CATEGORY]->(category:Category {name: $category})
WITH DISTINCT corpus, ontology, category
MATCH (corpus)<-[:IN]-(document)
WITH DISTINCT ontology, document, CASE WHEN (document)-[:LABELLED]->(category) THEN 1 ELSE 0 END AS member
MATCH (document)-[mention:MENTIONS]->(found)
// Summing by concept first leaves far fewer rows to generalise.
WITH ontology, found, member, sum(mention.count) AS count
WHERE (found)-[:IN]->(ontology)
WITH collect([found, member, count]) AS rows, 1.0 * sum(member * count) AS within, 1.0 * sum(count) AS total
UNWIND rows AS row
WITH within, total, row[0] AS found, row[1] AS member, row[2] AS count
MATCH (found)-[up:SUPERCONCEPT]->(concept)
WHERE up.distance <= $h
WITH within, total, concept, sum(member * count) AS inside, sum(count) AS both
WHERE inside * total > both * within
RETURN concept.id AS id, concept.name AS name, inside, both - inside AS outside,
       (inside * total - both * within) * sqrt(total / (within * (total - within) * both * (total - both))) AS score
ORDER BY score DESC, name, id
SKIP $skip LIMIT $limit

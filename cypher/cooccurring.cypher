// The other concepts that are mentioned in the documents under a concept.
// Takes:   $corpus, $ontology, $concept, $h, $skip, $limit
// Returns: id, name, documents; most documents first
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
WITH DISTINCT corpus, ontology, concept
MATCH (concept)<-[up:SUPERCONCEPT]-(found)
WHERE up.distance <= $h
WITH DISTINCT corpus.key AS first, ontology.key AS own, concept, found
MATCH (found)<-[mention:MENTIONS]-(document)
// A member's key lies within 2^32 above its owner's, which is quicker to test than its IN link.
WHERE first < document.key < first + 4294967296
WITH DISTINCT own, concept, document
MATCH (document)-[:MENTIONS]->(other)
WITH own, concept, other, count(*) AS documents
WHERE own < other.key < own + 4294967296
  AND NOT EXISTS { MATCH (other)-[up:SUPERCONCEPT]->(concept) WHERE up.distance <= $h }
RETURN other.id AS id, other.name AS name, documents
ORDER BY documents DESC, name, id
SKIP $skip LIMIT $limit

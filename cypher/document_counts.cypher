// How many documents lie under a concept, and under each concept directly above or below it.
// Takes:   $corpus, $ontology, $concept, $h, $skip, $limit
// Returns: id, name, place (itself, above or below), documents; in that order of places, then by name
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
WITH DISTINCT corpus.key AS first, concept
UNWIND [[0, 'itself', concept]] + [(concept)-[:BROADER]->(above) | [1, 'above', above]]
     + [(concept)<-[:BROADER]-(below) | [2, 'below', below]] AS row
WITH first, row, row[2] AS near
ORDER BY row[0], near.name, near.id
SKIP $skip LIMIT $limit
RETURN near.id AS id, near.name AS name, row[1] AS place, COUNT {
  MATCH (near)<-[up:SUPERCONCEPT]-(found) WHERE up.distance <= $h
  MATCH (found)<-[:MENTIONS]-(document)
  WITH DISTINCT document
  // A member's key lies within 2^32 above its owner's, which is quicker to test than its IN link.
  WHERE first < document.key < first + 4294967296
  RETURN document
} AS documents

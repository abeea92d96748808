// The documents that mention a concept, or anything up to $h steps below it.
// Takes:   $corpus, $ontology, $concept, $h, $skip, $limit
// Returns: document, title, mentions, ids (of the concepts found); most mentions first
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
MATCH (concept:Concept {id: $concept}) USING INDEX SEEK concept:Concept(id)
WHERE (concept)-[:IN]->(ontology)
WITH DISTINCT corpus, concept
MATCH (concept)<-[up:SUPERCONCEPT]-(found)
WHERE up.distance <= $h
WITH DISTINCT corpus.key AS first, found
MATCH (found)<-[mention:MENTIONS]-(document)
// A member's key lies within 2^32 above its owner's, which is quicker to test than its IN link.
WHERE first < document.key < first + 4294967296
WITH document, sum(mention.count) AS mentions, collect(found) AS concepts
ORDER BY mentions DESC, document.key
SKIP $skip LIMIT $limit
RETURN document.id AS document, document.title AS title, mentions, [found IN concepts | found.id] AS ids

// Where one document of a corpus mentions the concepts of some ontologies.
// Takes: $corpus (key), $ontologies (keys), $span, $document (id)
MATCH (document:Document {id: $document}) USING INDEX SEEK document:Document(id)
WHERE document:SuperconceptNode AND $corpus < document.key < $corpus + $span
MATCH (document)-[mention:MENTIONS]->(concept)
WHERE any(ontology IN $ontologies WHERE ontology < concept.key < ontology + $span)
UNWIND range(0, size(mention.starts) - 1) AS at
RETURN mention.starts[at] AS start, mention.ends[at] AS stop, concept.name AS name
ORDER BY start, name

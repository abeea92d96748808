// A page of documents' mentions of one ontology, as parallel lists with an entry for each MENTIONS link.
// Takes: $start, $stop, $low and $size (the ontology's first key and its number of concepts)
MATCH (document:SuperconceptNode) USING INDEX SEEK document:SuperconceptNode(key)
WHERE $start <= document.key < $stop
MATCH (document)-[mention:MENTIONS]->(concept)
WITH document.key - $start AS row, concept.key - $low AS position, mention
WHERE 0 <= position < $size
RETURN collect(row) AS documents, collect(position) AS concepts,
       collect(mention.starts) AS starts, collect(mention.ends) AS ends, collect(mention.negated) AS negated

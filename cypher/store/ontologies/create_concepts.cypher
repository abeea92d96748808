// Creates a page of concepts.
// Takes: $owner, $start (the first key), $rows of [id, name, synonyms, tree numbers]
MATCH (ontology:SuperconceptNode {key: $owner}) USING INDEX SEEK ontology:SuperconceptNode(key)
UNWIND range(0, size($rows) - 1) AS i
WITH ontology, $start + i AS key, $rows[i] AS row
CREATE (:SuperconceptNode:Concept {key: key, id: row[0], name: row[1], synonyms: row[2], tree_numbers: row[3]})
       -[:IN]->(ontology)

// The documents whose id is a text, or whose title contains it, in any letter case.
// Takes:   $corpus, $text (empty for all), $skip, $limit
// Returns: document, title, split, labels; in the corpus's order
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus}) USING SCAN corpus:Corpus
WITH DISTINCT corpus, toLower($text) AS wanted
MATCH (corpus)<-[:IN]-(document)
WHERE wanted = '' OR document.id = $text OR toLower(document.title) CONTAINS wanted
WITH document ORDER BY document.key
SKIP $skip LIMIT $limit
RETURN document.id AS document, document.title AS title, document.split AS split,
       [(document)-[:LABELLED]->(category) | category.name] AS labels

// The documents whose id is a text, or whose title or body contains it, in any letter case.
// Takes:   $corpus, $text (empty for all), $skip, $limit
// Returns: document, title, split, labels; by id, then by title, then by body, each in the corpus's order
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus}) USING SCAN corpus:Corpus
WITH DISTINCT corpus, replace(toLower(trim($text)), '’', "'") AS wanted
MATCH (corpus)<-[:IN]-(document)
WITH document, CASE
  WHEN wanted = '' OR replace(toLower(trim(document.id)), '’', "'") = wanted THEN 0
  WHEN NOT replace(toLower(document.text), '’', "'") CONTAINS wanted THEN null
  WHEN replace(toLower(document.title), '’', "'") CONTAINS wanted THEN 1
  ELSE 2 END AS place
WHERE place IS NOT NULL
WITH document ORDER BY place, document.key
SKIP $skip LIMIT $limit
RETURN document.id AS document, document.title AS title, document.split AS split,
       [(document)-[:LABELLED]->(category) | category.name] AS labels

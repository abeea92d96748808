// The documents that satisfy a search, best first. The text is the same for every search, so it is planned once.
// The search's terms are numbered, and its logic is a list of steps: step `at` asks whether the document has `term`,
// and goes on to the later step `yes` or `no`. The first is step 0, and a hit ends at -1.
// Takes:   $corpus, $ontology (names), $concepts (a term and an id each), $words (a term, its longest part and a
//          pattern each), $steps, $concept_steps (the same, with words taken to be as the search wants them),
//          $wanted (the terms that are not under a NOT), $whole_corpus (whether a hit may have none of $concepts),
//          $h, $negated, $categories, $split, $skip, $limit
// Returns: id, title, score, text, mentions (the starts, ends and negation of the wanted ones), total
MATCH (corpus:Corpus:SuperconceptNode {name: $corpus})-[:ANNOTATED]->(ontology:Ontology {name: $ontology})
USING SCAN corpus:Corpus
WITH DISTINCT corpus, ontology
CALL (corpus, ontology) {
  UNWIND $concepts AS given
  MATCH (concept:Concept {id: given.id}) USING INDEX SEEK concept:Concept(id)
  WHERE (concept)-[:IN]->(ontology)
  WITH DISTINCT given.term AS term, concept
  MATCH (concept)<-[up:SUPERCONCEPT]-(found)
  WHERE up.distance <= $h
  WITH DISTINCT term, found
  MATCH (found)<-[mention:MENTIONS]-(document)
  // Links are only gathered here. Their properties are read for the hits alone.
  WHERE CASE WHEN $negated THEN true ELSE mention.count > mention.negated_count END
  RETURN document, term, collect(mention) AS links
  UNION ALL
  WITH corpus AS whole WHERE $whole_corpus
  MATCH (whole)<-[:IN]-(document)
  RETURN document, null AS term, null AS links
}
WITH corpus.key AS first, document, collect(term) AS terms, collect(CASE WHEN term IN $wanted THEN links END) AS evidence
// What the concepts alone rule out is dropped before any text is read.
WHERE reduce(at = 0, step IN $concept_steps |
        CASE WHEN step.at <> at THEN at WHEN step.term IN terms THEN step.yes ELSE step.no END) = -1
WITH first, document, terms, evidence
// A member's key lies within 2^32 above its owner's, which is quicker to test than its IN link.
WHERE first < document.key < first + 4294967296
  AND ($split IS NULL OR document.split = $split)
  AND ($categories = [] OR EXISTS { (document)-[:LABELLED]->(category) WHERE category.name IN $categories })
WITH document, terms, evidence, CASE WHEN $words <> [] THEN toLower(document.text) END AS lowered
WITH document, terms, evidence, lowered,
     [words IN $words WHERE CASE WHEN lowered CONTAINS words.part THEN lowered =~ words.pattern END] AS present
WITH document, terms + [words IN present | words.term] AS terms, evidence, lowered, present
WHERE $words = [] OR reduce(at = 0, step IN $steps |
        CASE WHEN step.at <> at THEN at WHEN step.term IN terms THEN step.yes ELSE step.no END) = -1
// How often each wanted term occurs, where the title counts twice.
WITH document, evidence,
     [links IN evidence | reduce(n = 0, link IN links | n + CASE WHEN $negated THEN link.count + link.title_count
        ELSE size([negated IN link.negated + link.negated[..link.title_count] WHERE NOT negated]) END)]
     + [words IN present WHERE words.term IN $wanted |
        size(split(lowered, words.part)) + size(split(toLower(document.title), words.part)) - 2] AS counts
// Repeats count less and less, as in BM25 with its usual k1 of 1.2.
WITH document, evidence, round(reduce(score = 0.0, n IN counts | score + n / (n + 1.2)), 6) AS score
// Sorting comes first: after the UNWIND, the server would count the whole list against the memory of every row.
ORDER BY score DESC, document.key
WITH count(*) AS total, collect([document, score, evidence]) AS hits
WITH total, hits[$skip..$skip + $limit] AS page
UNWIND page AS hit
WITH total, hit[0] AS document, hit[1] AS score, hit[2] AS evidence
RETURN document.id AS id, document.title AS title, score, document.text AS text,
       [links IN evidence | [link IN links | [link.starts, link.ends, link.negated]]] AS mentions, total

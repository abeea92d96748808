// For each round of suggestions that held one of some phrases, the documents whose labels it used.
// Takes: $phrases (fingerprints)
MATCH (round:SuperconceptOwner {holds: "proposal"}) USING SCAN round:SuperconceptOwner
WHERE round.name IS NOT NULL AND any(phrase IN round.phrases WHERE phrase IN $phrases)
RETURN round.seen_labels AS seen_labels

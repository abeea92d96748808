// Lets users' queries start from one concept.
CREATE INDEX superconcept_concept_id IF NOT EXISTS FOR (n:Concept) ON (n.id)

// Lets users' queries start from one document.
CREATE INDEX superconcept_document_id IF NOT EXISTS FOR (n:Document) ON (n.id)

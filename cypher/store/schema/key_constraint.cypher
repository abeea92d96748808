// Every node of ours has a unique key.
CREATE CONSTRAINT superconcept_key IF NOT EXISTS FOR (n:SuperconceptNode) REQUIRE n.key IS UNIQUE

"""Subject indexing: suggesting the concepts of a whole thesaurus for a text."""

"""Tokens, stems, concept matching and syntactic contexts."""

# Raised whenever the same ontology and text could give other mentions, or the compiled annotator's bytes
# change. It stands here so that checking stored mentions need not import the compiler.
VERSION = 11

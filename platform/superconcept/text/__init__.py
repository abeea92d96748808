"""Tokens, stems, concept matching and syntactic contexts."""

"""Learning a hierarchy from text, naming its nodes and suggesting concepts."""

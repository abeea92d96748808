"""Learning a hierarchy from text."""

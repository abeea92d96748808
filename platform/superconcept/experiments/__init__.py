"""Comparisons, measures, significance and the two papers."""

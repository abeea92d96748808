"""Measures, tuning, comparisons and verdicts."""

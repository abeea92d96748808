"""The two papers, rerun."""

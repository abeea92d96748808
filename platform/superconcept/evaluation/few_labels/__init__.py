"""Learning from few labels or none: from what the categories are called, and from unlabelled text.

The constants in this package were set together, on the training splits of OHSUMED, AG News, banking77 and
LitCovid, and on samples of those with very unequal categories.
"""

"""Bloehdorn, Cimiano and Hotho's tables, as the command line and the dashboard show them."""

import pandas as pd


def beside_the_paper(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of either table as text, with the paper's figures in brackets."""
    shown = rows[["ontology", "configuration"]].copy()
    for measure in (column for column in rows if f"paper_{column}" in rows):
        scale, digits = (1 if measure == "entropy" else 100), 2 if measure in ("entropy", "error") else 1
        pairs = zip(scale * rows[measure], scale * rows[f"paper_{measure}"], strict=True)
        shown[measure] = [f"{ours:.{digits}f} ({theirs:.{digits}f})" for ours, theirs in pairs]
    shown["gain"] = rows["gain"].dropna().map(lambda gain: f"{100 * gain:+z.1f}")
    shown["p"] = rows["p"].dropna().map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}")
    return shown

"""Two synthetic samples: model-written ontologies, and texts put together from model-written templates.

The field notes are all labelled, and built so that the hierarchy helps. Most of the requests for repairs are
unlabelled, and their ontology has gaps. Neither says anything about real data.
"""

from pathlib import Path

ONTOLOGY = Path(__file__).with_name("nature.yaml")
CORPUS = Path(__file__).with_name("notes.csv")

REPAIRS = Path(__file__).with_name("repairs.csv")
REPAIR_CATEGORIES = Path(__file__).with_name("trades.csv")
REPAIR_ONTOLOGY = Path(__file__).with_name("building.yaml")

"""The demo's synthetic sample: a model-written ontology, and field notes put together from templates.

It is built so that the hierarchy helps, and says nothing about real data.
"""

from pathlib import Path

ONTOLOGY = Path(__file__).with_name("nature.yaml")
CORPUS = Path(__file__).with_name("notes.csv")

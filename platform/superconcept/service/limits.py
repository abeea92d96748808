"""What one request may hold. More gets the status 413."""

from typing import Annotated

from pydantic import Field

MOST_BYTES = 5_000_000
MOST_CHARACTERS = 1_000_000  # of a text: a long book
MOST_EXPLAINED_CHARACTERS = 100_000
MOST_TEXTS = 1_000
MOST_ANNIF_DOCUMENTS = 32  # as in Annif's own API
MOST_CATEGORIES = 100  # to rank or explain for one text

Text = Annotated[str, Field(max_length=MOST_CHARACTERS, examples=["A gadwall on the mill pond."])]
Name = Annotated[str, Field(max_length=2_000)]

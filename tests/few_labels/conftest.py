import random

import pytest

from superconcept.core.corpus import Document

PHRASES = {
    "billing": ["I was charged twice", "the invoice is wrong", "refund my payment", "the fee is too high"],
    "delivery": [
        "my parcel has not come",
        "the courier lost the box",
        "the shipment is late",
        "track my package",
    ],
    "account login": [
        "I forgot my password",
        "I cannot sign in",
        "my username is locked",
        "reset my passcode",
    ],
}
OPENINGS = ["Hello,", "Please help:", "Again", "Today", "Sorry, but", "Urgent:", "Since Monday", "Dear team,"]


@pytest.fixture(scope="session")
def tickets():
    """Model-written tickets in three unequal categories, and their true labels. None has a label."""
    rng, documents, truth = random.Random(0), [], {}
    for number in range(90):
        (category,) = rng.choices(list(PHRASES), [6, 3, 2])
        first, second = rng.sample(PHRASES[category], 2)
        documents.append(Document(f"t{number}", f"{rng.choice(OPENINGS)} {first} and {second}. No. {number}"))
        truth[f"t{number}"] = category
    return documents, truth

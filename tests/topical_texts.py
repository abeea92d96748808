"""Made-up documents on three topics that share only their filler words."""

import random

from superconcept.core.corpus import Document

TOPICS = {
    "sea": ["whale", "herring", "kelp", "harbour", "trawler", "anchor", "lobster", "tide", "coral reef"],
    "farm": ["barley", "tractor", "heifer", "orchard", "plough", "silo", "turnip", "fleece", "hay bale"],
    "music": ["violin", "sonata", "oboe", "choir", "tempo", "fugue", "cello", "chord", "grand piano"],
}
_FILLER = ["report", "week", "people", "result", "place", "number"]


def documents(count=120, split=None):
    draw, made = random.Random(0), []
    for number in range(count):
        topic = list(TOPICS)[number % 3]
        first, second, third, fourth = draw.sample(TOPICS[topic], 4)
        filler = draw.sample(_FILLER, 3)
        body = (
            f"The {first} is near the {second} of the {filler[0]}. We saw the {third} with a {fourth}. "
            f"It was in the {filler[1]} and in the {filler[2]}, as it had been before {number}."
        )
        made.append(Document(f"d{number}", f"On the {first}\n{body}", (topic,), split))
    return made


def topic_of(term):
    return next((topic for topic, terms in TOPICS.items() if term in " ".join(terms)), None)

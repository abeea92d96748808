"""One person's labelling of one corpus: what comes next, what was decided, and the model that learns.

A model is trained in the background after every few labels, so the next document never waits for one.
"""

import random
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from superconcept.core.errors import InvalidInput

from . import setups
from .jobs import Job
from .words import category_namer, message_for

if TYPE_CHECKING:
    from superconcept import KnowledgeBase
    from superconcept.classifiers.model import Classifier

RETRAIN_AFTER = 5  # labels
PICKED = 45  # documents that a model picks, which must last until the next model is ready
PICKED_FOR_EACH_CHECK = 3
AT_RANDOM = "Drawn at random."


class Card(NamedTuple):
    """A document to label. ``guess`` is there if it was drawn at random, to check the model against."""

    id: str
    reason: str
    likeliest: list[str]
    guess: set[str] | None = None


class Round(NamedTuple):
    """A model, and the documents that it asks for. Without one, ``obstacle`` says why."""

    model: "Classifier | None"
    picked: list[Card]
    drawn: list[Card]
    obstacle: str = ""


def next_round(kb: "KnowledgeBase", corpus: str, ontologies: list[str], options: dict[str, Any]) -> Round:
    unlabelled = kb.unlabelled(corpus)
    drawn = random.sample(unlabelled, min(PICKED // PICKED_FOR_EACH_CHECK, len(unlabelled)))
    if not drawn:
        return Round(None, [], [])
    try:
        model = kb.train(corpus, ontologies, **options)
    except InvalidInput as error:  # too little is known yet, and labels mend that
        return Round(None, [], [Card(id, AT_RANDOM, []) for id in drawn], message_for(error))
    as_on_the_page = replace(model, names=list(map(category_namer(corpus), model.categories)))
    picked = kb.next_to_label(corpus, as_on_the_page, n=PICKED)
    ids = [*picked["id"], *drawn]
    texts = [kb.document(corpus, id).text for id in ids]
    reasons = [*picked["reason"], *[AT_RANDOM] * len(drawn)]
    likeliest = [[one.category for one in ranked] for ranked in model.rank(texts, 9)]
    guesses = [None] * len(picked) + [_as_set(labels) for labels in model.predict(texts[len(picked) :])]
    cards = list(map(Card, ids, reasons, likeliest, guesses))
    return Round(model, cards[: len(picked)], cards[len(picked) :])


def _as_set(prediction: str | list[str] | None) -> set[str]:
    return {prediction} if isinstance(prediction, str) else set(prediction or ())


@dataclass
class Desk:
    kb: "KnowledgeBase"
    corpus: str
    version: str  # of its texts
    round: Round | None = None
    job: Job | None = None  # that prepares the next round
    inputs: Any = None  # what the latest job was started with
    card: Card | None = None  # on screen
    ticked: list[str] = field(default_factory=list)
    history: list[tuple[Card, list[str] | None]] = field(default_factory=list)  # None for a skip
    trained_at: int = 0  # the length of the history when the latest job started

    def advance(self, ontologies: list[str], options: dict[str, Any]) -> None:
        """Take in a finished round, put a card on screen, and start the next round if it is due."""
        has_new_round = bool(self.job and not self.job.running and self.job.error is None)
        if self.job and has_new_round:
            self.round, self.job = self.job.result, None
        self.card = self.card or self._next_card()
        since = abs(len(self.history) - self.trained_at)
        is_due = since >= RETRAIN_AFTER or (since and not self.card)
        if self.inputs != (ontologies, options) or (is_due and not (self.job and self.job.running)):
            self.inputs, self.trained_at = (ontologies, options), len(self.history)
            self.job = Job(None, "Choosing the documents to label", browser="")
            self.job.begin(lambda: next_round(self.kb, self.corpus, ontologies, options))

    def _next_card(self) -> Card | None:
        if not self.round:
            return None
        done = {card.id for card, _ in self.history}
        is_check = len(self.history) % (PICKED_FOR_EACH_CHECK + 1) == PICKED_FOR_EACH_CHECK
        first, second = self.round.picked, self.round.drawn
        for card in [*second, *first] if is_check else [*first, *second]:
            if card.id not in done and not self.kb.document(self.corpus, card.id).labelled:
                return card
        return None

    def retry(self) -> None:
        self.inputs = None

    def checks(self) -> dict[str, bool]:
        """For each document that was drawn at random, whether the model had it right. Oldest first."""
        return setups.read(self.corpus).checks.get(self.version, {})

    def _keep_checks(self, checks: dict[str, bool]) -> None:
        setups.keep(self.corpus, "checks", {self.version: checks})

    def tick(self, category: str) -> None:
        if category in self.ticked:
            self.ticked.remove(category)
        else:
            self.ticked.append(category)

    def decide(self, labels: list[str] | None) -> None:
        """Store the labels of the card on screen, or skip it for None."""
        if not (card := self.card):
            return
        if labels is not None:
            self.kb.label(self.corpus, {card.id: labels})
            if card.guess is not None:
                self._keep_checks(self.checks() | {card.id: card.guess == set(labels)})
        self.history.append((card, labels))
        self.card, self.ticked = None, []

    def undo(self, id: str) -> None:
        """Take back the last decision, if it was on the document with this id."""
        if not self.history or self.history[-1][0].id != id:
            return
        card, labels = self.history[-1]
        if labels is not None:
            self.kb.label(self.corpus, {card.id: None})
            self._keep_checks({id: was_right for id, was_right in self.checks().items() if id != card.id})
        self.history.pop()
        self.card, self.ticked = card, []

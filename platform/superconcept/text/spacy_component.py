"""A spaCy component that puts an ontology's mentions into ``doc.spans``.

spaCy imports this module for every pipeline, through an entry point, so it imports the annotator late.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import replacing

if TYPE_CHECKING:
    from superconcept.text.annotator.annotator import Annotator


class ConceptSpans:
    """Fills ``doc.spans[spans_key]``. A span's ``label_`` and ``kb_id_`` are the concept's id.

    ``span._.negated`` says whether the text denies it. A mention that ends inside one of spaCy's tokens takes
    the whole token. The annotator is saved with the pipeline.

    Examples
    --------
    >>> nlp = spacy.blank("en")
    >>> nlp.add_pipe("superconcept").initialize(annotator=kb.annotator("nature"))
    >>> [(span.text, span.kb_id_) for span in nlp("Two gadwalls.").spans["concepts"]]
    [('gadwalls', 'gadwall')]
    """

    def __init__(self, spans_key: str, nested: bool) -> None:
        self.spans_key, self.nested = spans_key, nested
        self._annotator: Annotator | None = None

    def initialize(self, get_examples: Any = None, *, nlp: Any = None, annotator: Any = None) -> None:
        """Take an annotator, from ``kb.annotator`` or a model's ``spaces``. Without one, keep the last."""
        self._annotator = annotator or self._annotator

    @property
    def annotator(self) -> "Annotator":
        if self._annotator is None:
            raise InvalidInput("The component has no annotator yet. Call its initialize(annotator=...).")
        return self._annotator

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        if not Span.has_extension("negated"):  # here, since a pipeline may be unpickled in another process
            Span.set_extension("negated", default=False)
        for batch in minibatch(docs, batch_size):
            found = self.annotator.find([doc.text for doc in batch], nested=self.nested)
            for doc, mentions in zip(batch, found, strict=True):
                spans = []
                for mention in mentions:
                    concept, start, end = mention
                    span = doc.char_span(start, end, label=concept, kb_id=concept, alignment_mode="expand")
                    span._.negated = mention.negated
                    spans.append(span)
                doc.spans[self.spans_key] = spans
                yield doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.annotator.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        from superconcept.text.annotator.annotator import Annotator

        self._annotator = Annotator.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with replacing(path, compress=False) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())


@Language.factory(
    "superconcept", default_config={"spans_key": "concepts", "nested": False}, assigns=["doc.spans"]
)
def make_component(nlp: Language, name: str, spans_key: str, nested: bool) -> ConceptSpans:
    return ConceptSpans(spans_key, nested)

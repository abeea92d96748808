"""Texts tagged with parts of speech by spaCy, in the short form that the context patterns read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from superconcept.core import parallel
from superconcept.core.errors import InvalidInput
from superconcept.text import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

VERSION = 1  # raise it when a text would be tagged differently, so that kept results are not reused

_BATCH_CHARACTERS = 250_000
_PIECE_CHARACTERS = 20_000  # bounds spaCy's memory on long documents
_UNUSED = ("parser", "senter", "ner")
_LEMMATISERS = ("attribute_ruler", "lemmatizer")
_INFLECTED = {"NNS", "NNPS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"}
_CODES = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS"], "N"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "J"),
    **dict.fromkeys(["DT", "PDT", "PRP$", "CD"], "D"),
    **dict.fromkeys(["VB", "VBD", "VBP", "VBZ"], "V"),
    **dict.fromkeys(["RB", "RBR", "RBS", "MD"], "R"),
    **{"VBN": "E", "VBG": "G", "IN": "P", "POS": "S"},
}
_CONJUNCTIONS = {
    "although",
    "because",
    "if",
    "than",
    "that",
    "though",
    "unless",
    "whereas",
    "whether",
    "while",
}


class Tagged(NamedTuple):
    """One letter and one lower-case lemma for each word.

    The letters are N noun, J adjective, D determiner or number, P preposition, S possessive, V verb,
    E past participle, G present participle, B a form of *be*, H a form of *have*, R adverb or modal,
    and a full stop for anything else. Words joined by hyphens are one word, tagged as their last part.
    """

    codes: str
    lemmas: list[str]


def tag(texts: Sequence[str], model: str | None = None) -> Iterator[list[Tagged]]:
    """Tag texts on all cores. Yields a batch at a time, in order."""
    batches = list(_batches(texts))
    if len(batches) == 1:  # not worth starting processes for
        yield _tag_batch(model, batches[0])
    elif batches:
        _tagger(model)  # fetch or refuse the model once, before the workers want it
        yield from parallel.spread(_tag_batch, model, batches, processes=True)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tagger(model: str | None) -> "Language":
    nlp = spacy_model.load(model, _UNUSED)
    if "NNS" not in nlp.pipe_labels.get("tagger", ()):
        raise InvalidInput(
            f"The spaCy model {model!r} does not give English Penn Treebank tags, which the syntactic "
            "patterns need. Use an English model, or the default method, which needs no tagger."
        )
    return nlp


def _pieces(text: str) -> Iterator[str]:
    """The title and the body, cut at spaces into pieces that spaCy can hold."""
    for part in text.split("\n", 1):
        rest, start = " ".join(part.split()), 0
        while start < len(rest):
            limit = start + _PIECE_CHARACTERS
            end = max(rest.rfind(" ", start, limit) + 1, 0) if limit < len(rest) else 0
            yield rest[start : end or limit]
            start = end or limit


def _tag_batch(model: str | None, texts: list[str]) -> list[Tagged]:
    nlp = _tagger(model)
    pieces = [(piece, index) for index, text in enumerate(texts) for piece in _pieces(text)]
    words: list[list[tuple[str, str]]] = [[] for _ in texts]
    for doc, index in nlp.pipe(pieces, as_tuples=True, batch_size=32, disable=_LEMMATISERS):
        words[index] += [*_words(doc), (".", ".")]
    distinct = {word for text in words for word in text}
    lemmas = _lemmas(nlp, sorted(word for word in distinct if word[1] in _INFLECTED))
    stop_words = nlp.Defaults.stop_words
    lemma = {word: lemmas.get(word, word[0]) for word in distinct}
    code = {word: _code(lemma[word], word[1], stop_words) for word in distinct}
    return [Tagged("".join(code[word] for word in text), [lemma[word] for word in text]) for text in words]


def _words(doc: "Doc") -> Iterator[tuple[str, str]]:
    """(lower-case word, tag) pairs, with the parts of a hyphenated word put together again."""
    tokens, starts = list(doc), [0] * len(doc)

    def joins(token: "Token") -> bool:
        inner = 0 < token.i < len(tokens) - 1
        return inner and token.text == "-" and not token.whitespace_ and not tokens[token.i - 1].whitespace_

    hyphens = {token.i for token in tokens if token.orth_ == "-" and joins(token)}
    for i in range(1, len(tokens)):
        starts[i] = starts[i - 1] if i in hyphens or i - 1 in hyphens else i
    for _, group in groupby(tokens, lambda token: starts[token.i]):
        parts = list(group)
        last = parts[-1].tag_
        if len(parts) > 1:  # "drug-induced" is an adjective, and "interleukin-2" a noun
            last = {"VBN": "JJ", "VBG": "JJ", "VBD": "JJ", "CD": parts[0].tag_}.get(last, last)
        yield "".join(part.lower_ for part in parts), last


def _lemmas(nlp: "Language", words: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """Lemmatise each distinct word once. Done token by token, this would take as long as tagging."""
    from spacy.tokens import Doc

    doc = Doc(nlp.vocab, words=[word for word, _ in words], tags=[tag for _, tag in words])
    for name, component in nlp.pipeline:
        if name in _LEMMATISERS:
            doc = component(doc)
    return {word: token.lemma_.lower() or word[0] for word, token in zip(words, doc, strict=True)}


def _code(lemma: str, tag: str, stop_words: set[str]) -> str:
    code = _CODES.get(tag, ".")
    if tag == "TO" or lemma == "to":
        return "P"
    if code in "VEG":
        return {"be": "B", "have": "H"}.get(lemma, code)
    if code == "J" and lemma in stop_words:  # "various", "other", "many"
        return "D"
    if code in "NJ" and not (lemma[0].isalnum() and any(map(str.isalpha, lemma))):
        return "D" if code == "J" else "."
    return "." if code == "P" and lemma in _CONJUNCTIONS else code

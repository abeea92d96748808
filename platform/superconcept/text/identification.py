"""Which language some texts are in."""

from collections.abc import Sequence

from superconcept.text.languages import primary
from superconcept.text.stopwords import stop_words

SAMPLE_TEXTS, SAMPLE_CHARACTERS = 200, 300
# Prose has 30% or more of function words, and titles about 10%. Codes and lists of names have none.
CLEAR_SHARE, LEAST_SHARE = 0.3, 0.02
# Of a log-likelihood. A sentence of Bulgarian or Ukrainian is 10% or more ahead of Russian.
CLOSE_CALL = 0.03


def identify_language(texts: Sequence[str], expected: str) -> str:
    """The texts' language, or ``expected`` where they give no sign of another.

    A sign is that language's function words, or letters beyond ASCII.
    """
    sample = " ".join(text[:SAMPLE_CHARACTERS] for text in texts).lower()
    words = sample.split()

    def share_of_function_words(language: str) -> float:
        known = stop_words(language)
        return sum(word in known for word in words) / max(len(words), 1)

    if not words or share_of_function_words(expected) >= CLEAR_SHARE:
        return expected
    import py3langid

    ranked = py3langid.rank(sample)
    close = [language for language, score in ranked if score >= ranked[0][1] * (1 + CLOSE_CALL)]
    # Of languages that are about as likely, one that has stop words and stems is of more use.
    found = max(close or [ranked[0][0]], key=lambda language: bool(stop_words(language)))
    letters = list(filter(str.isalpha, sample))
    beyond_ascii = sum(not letter.isascii() for letter in letters) / max(len(letters), 1)
    has_sign = max(share_of_function_words(found), beyond_ascii) >= LEAST_SHARE
    return found if has_sign and found != primary(expected) else expected

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from helpers import word
from superconcept.core.corpus import fingerprint
from superconcept.text.copies import Shingles, copy_groups
from superconcept.text.identification import identify_language
from superconcept.text.tokens import tokenize

STORY = "Prices of cocoa rose sharply in London on Monday after rain delayed the harvest in Ghana"


def groups(*texts):
    return copy_groups(Shingles.of(tokenize(texts)), np.array([fingerprint(text) for text in texts])).tolist()


def test_additions_and_other_numbers_make_near_copies():
    assert groups(
        f"{STORY} (copy 1)", "Quite another story", STORY, f"{STORY} (copy 12)", f"Fwd: {STORY.upper()}"
    ) == [0, 1, 0, 0, 0]


def test_texts_of_one_template_that_differ_in_a_word_or_a_short_texts_number_are_no_copies():
    assert groups(STORY, STORY.replace("cocoa", "coffee"), "Error 404 again", "Error 500 again", "") == [
        0,
        1,
        2,
        3,
        4,
    ]


@given(st.lists(st.integers(0, 4000), min_size=60, max_size=200, unique=True), st.integers(0, 59))
def test_long_text_with_one_word_changed_is_a_near_copy_and_its_half_is_not(numbers, place):
    words = [word(number) for number in numbers]
    changed = [*words[:place], "zebra", *words[place + 1 :]]

    assert groups(" ".join(words), " ".join(changed), " ".join(words[::2])) == [0, 0, 2]


def test_language_is_identified_where_the_texts_give_a_sign_of_it():
    assert (
        identify_language(["Der Preis für Kakao ist nach dem Regen in Ghana stark gestiegen."], "en") == "de"
    )
    assert identify_language(["Цены на какао резко выросли после дождей в Гане."], "en") == "ru"
    assert identify_language([STORY], "de") == "en"
    assert identify_language([STORY], "en-GB") == "en-GB"
    assert identify_language([word(number) for number in range(100)], "en") == "en"

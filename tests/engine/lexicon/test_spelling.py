"""The lexicon's choices, on made-up probabilities."""

import numpy as np
import pytest

from pagelift._core.lexicon.letters import SYMBOLS
from pagelift_engine.lexicon.candidates import find_look_alikes
from pagelift_engine.lexicon.lattice import Alphabet, Lattice, score_texts
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.recognition.spelling import spell
from pagelift_engine.text.reading import Character, Reading

ENGLISH = Vocabulary({"en": 1.0})


def seen(text, unsure=None):
    """Each character has a column, then a blank. `unsure` gives an index its rival and chance."""
    chances, characters = np.full((2 * len(text), len(SYMBOLS)), 1e-7), []
    positions = (np.arange(len(chances)) + 0.5) / len(chances)
    chances[1::2, 0] = 1
    for index, letter in enumerate(text):
        rival, chance = (unsure or {}).get(index, (letter, 0))
        chances[2 * index, SYMBOLS.index(rival)] = chance
        chances[2 * index, SYMBOLS.index(letter)] = 1 - chance
        rivals = ((rival, chance),) if chance else ()
        characters.append(Character(letter, positions[2 * index], 1 - chance, rivals))
    lattice = Lattice(
        Alphabet(SYMBOLS, range(len(SYMBOLS)), SYMBOLS),
        np.log(chances),
        np.zeros(len(chances)),
        positions,
    )
    return Reading(tuple(characters), lattices=(lattice,))


def test_the_fit_sums_every_way_to_spell_a_text():
    columns = np.zeros((3, len(SYMBOLS)))
    columns[:, [0, SYMBOLS.index("a")]] = 0.5
    assert np.exp(score_texts(["a", "b", "aaaa"], columns)) == pytest.approx([6 / 8, 0, 0])


@pytest.mark.parametrize(
    ("text", "unsure", "word"),
    [
        ("tacsimile", {0: ("f", 0.1)}, "facsimile"),
        ("PRIDAY", {0: ("F", 0.05)}, "FRIDAY"),
        ("Ernployee", {1: ("m", 0.4), 2: ("", 0.4)}, "Employee"),
        ("please some again", {7: ("c", 0.2)}, "please come again"),
    ],
)
def test_an_unclear_word_becomes_a_real_one_and_the_raw_reading_stays_on_offer(text, unsure, word):
    reading = spell(seen(text, unsure), ENGLISH)
    assert reading.text == word
    assert all(c.text in text or set(c.others) & set(text.split()) for c in reading.choices)


@pytest.mark.parametrize(
    ("text", "unsure"),
    [
        ("we recieve seperate Amt", None),
        ("Dorrace", {1: ("c", 0.3)}),
        ("JLN", {1: ("I", 0.2)}),
        ("he1p 1O5", {2: ("l", 0.05), 6: ("0", 0.4)}),
        ("Page1 KX1B 1st", {4: ("r", 0.4), 8: ("I", 0.4), 11: ("I", 0.4)}),
    ],
    ids=["printed so", "name", "abbreviation", "digits", "codes"],
)
def test_what_stays(text, unsure):
    assert spell(seen(text, unsure), ENGLISH).text == text


def test_an_unsure_digit_becomes_the_letter_that_makes_a_word():
    reading = seen("Tota1 1DEA", {4: ("l", 0.3), 6: ("I", 0.3)})
    spelled = spell(reading, ENGLISH)
    assert spelled.text == "Total IDEA"
    assert [c.text for c in spelled.characters if c.is_suspect] == ["l", "I"]
    assert spell(reading, ENGLISH, corrects=False).text == "Tota1 1DEA"


def test_a_name_that_is_clear_elsewhere_on_the_page_settles_it():
    reading = seen("Quenlow", {3: ("m", 0.1)})
    assert spell(reading, ENGLISH).text == "Quenlow"
    assert spell(reading, ENGLISH.with_page(["Quemlow"])).text == "Quemlow"


def test_the_users_own_word_stays():
    reading = seen("Contrakt", {6: ("c", 0.3)})
    assert spell(reading, ENGLISH).text == "Contract"
    assert spell(reading, Vocabulary.of(["the"], (), ["Contrakt"])).text == "Contrakt"


def test_without_spelling_the_word_is_only_suggested():
    reading = spell(seen("tacsimile", {0: ("f", 0.1)}), ENGLISH, corrects=False)
    assert (reading.text, reading.choices[0].others[0]) == ("tacsimile", "facsimile")


def test_a_word_that_blurs_into_a_commoner_one_is_offered_that():
    assert find_look_alikes("sony", Vocabulary({"en": 1.0}))[0] == "sorry"

"""Which words are marked, on made-up readings."""

from pagelift._core.document.page import Word
from pagelift_engine.doubt.words import WordsRead, with_doubts_marked
from pagelift_engine.text.reading import Character, Choice, Reading
from tests.pages import line


def word_read(text, confidence=1.0, chance=1.0, frequency=1e-4, misfit=0.0):
    own = line(text)
    word = Word(text=text, quad=own.quad, confidence=confidence, alternatives=("other",))
    characters = tuple(Character(c, n, confidence ** (1 / len(text))) for n, c in enumerate(text))
    choice = Choice(0, len(text), text, chance, frequency, 2.0, misfit)
    own = type(own)(words=(word,), quad=own.quad, confidence=confidence**0.2)
    return WordsRead(own, [Reading(characters, choices=(choice,))])


def marked(found, personal=frozenset()):
    words = [word for own in with_doubts_marked(found, personal) for word in own.words]
    assert all(bool(word.alternatives) == word.doubtful for word in words)
    return [word.text for word in words if word.doubtful]


def test_the_least_sure_word_of_a_clean_page_is_not_marked():
    assert marked([word_read("clear"), word_read("words"), word_read("nearly", 0.9)]) == []


def test_every_bad_word_of_a_poor_page_is_marked():
    texts = ["tacsrnile", "ernplcy", "Pridav"]
    assert marked([word_read(text, 0.4, 0.7, frequency=0) for text in texts]) == texts


def test_a_word_that_was_changed_on_weak_evidence_is_marked_even_if_it_recurs():
    weak = word_read("total", 0.95, chance=0.7, misfit=0.5)
    assert marked([weak, word_read("total"), word_read("total")]) == ["total"]


def test_the_users_own_word_is_never_marked():
    assert marked([word_read("Kalvik,", 0.4, 0.7, frequency=0)], frozenset({"kalvik"})) == []

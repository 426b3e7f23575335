"""Choosing each word by what the recognisers saw and by what the lexicon expects.

A candidate is scored on the recognisers' own probabilities, so a clear reading stands whether or
not it is a word. Letters that touch a digit are left alone, unless it may be a letter too.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.folding import skeleton
from pagelift._core.lexicon.letters import (
    CARON_BESIDE,
    fold_case,
    has_rare_letters,
    mixes_alphabets,
)
from pagelift_engine.lexicon import candidates
from pagelift_engine.lexicon.lattice import score_texts
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.recognition.letter_runs import (
    LetterRun,
    find_letter_runs,
    list_near_readings,
    list_near_spacings,
    retype,
)
from pagelift_engine.text.reading import Character, Reading, WordChoice, searchable_text, take_rival

_CARONS = {
    plain + mark: caron
    for plain, caron in zip("dltLďľťĽ", "ďľťĽ" * 2, strict=True)
    for mark in "'’"
}
_NATIVE_FORMS = dict.fromkeys(CARON_BESIDE, _CARONS) | {
    "ro": dict(zip("şţŞŢ", "șțȘȚ", strict=True)),
    "tr": dict(zip("șȘ", "şŞ", strict=True)),
}
_WITH_A_DIGIT = re.compile(r"(?<!\S)(?=\w{3})(?!1st)([^\W\d]*)(\d)([^\W\d]*)(?![^\s.,:;])")
_LIKELY_LETTER, _COMMON = 0.1, 1e-6  # the chance of a digit's rival, and its word's frequency
_CLEAR = 0.9  # the confidence from which a word counts among the page's own
_SURE_LISTED = 0.9  # the confidence from which no other word is tried
_SURE_UNLISTED = 0.998
_CAREFUL_WEIGHT, _QUICK_WEIGHT = 0.75, 0.4  # they err apart, so both are surer than one
_EXPECTATION_WEIGHT = 0.5
_MOST_MISFIT = 8.0  # the logarithm of the odds against a candidate that no expectation outweighs
_MIXED_COST = 6.0  # of a word whose accented letters no one language has, such as ż and é
_HOPELESS, _MOST_KEPT = 14.0, 12
_LETTER_BONUS = 0.3  # recognisers drop letters more often than they add them
_MOST_OFFERED = 3
_LEAST_OFFERED = 1e-4  # the chance of a candidate that is worth offering


def list_clear_words(reading: Reading) -> list[str]:
    return [run.text for run in find_letter_runs(reading) if run.confidence > _CLEAR]


def spell(reading: Reading, vocabulary: Vocabulary, corrects: bool = True) -> Reading:
    """Replace each run of letters by its likeliest candidate, with a `WordChoice` for each word."""
    in_line = vocabulary.in_line(reading.text)
    result = _spell_runs(reading, in_line, corrects)
    # The letters that were put right may show the line to be in another language.
    again = vocabulary.in_line(result.text)
    return result if again.language == in_line.language else _spell_runs(reading, again, corrects)


def _spell_runs(reading: Reading, vocabulary: Vocabulary, corrects: bool) -> Reading:
    if corrects:
        reading = _use_native_letters(_spell_out_digits(reading, vocabulary), vocabulary.language)
    characters, choices = list(reading.characters), []
    for run in reversed(list(find_letter_runs(reading, vocabulary.frequency))):
        choice = _choose(run, vocabulary, corrects)
        letters = retype(run.characters, choice.text)
        characters[run.start : run.end] = letters
        for word in (words := list(re.finditer(r"\S+", choice.text))):
            first, last = letters[word.start()].position, letters[word.end() - 1].position
            others = choice.others if len(words) == 1 else ()
            choices.append(choice._replace(first=first, last=last, text=word[0], others=others))
    return replace(reading, characters=tuple(characters), choices=tuple(choices))


def _spell_out_digits(reading: Reading, vocabulary: Vocabulary) -> Reading:
    """Take an unsure digit for the letter that it looks like, if that makes a word: Tota1.

    It is marked as a guess, since the word may be a code.
    """
    characters = list(reading.characters)
    for word in _WITH_A_DIGIT.finditer(searchable_text(characters)):
        before, digit, after = word.groups()
        seen = characters[word.start(2)]
        letters = [
            (chance * frequency, letter)
            for letter, chance in seen.rivals
            if chance > _LIKELY_LETTER and skeleton(letter) == skeleton(digit)
            if (frequency := vocabulary.frequency(before + letter + after)) > _COMMON
        ]
        if letters:
            characters[word.start(2)] = take_rival(seen, max(letters)[1])._replace(is_suspect=True)
    return replace(reading, characters=tuple(characters))


def _use_native_letters(reading: Reading, language: str) -> Reading:
    """Use the language's forms of letters: Czech has ď and no d', and Romanian ș and no ş."""
    forms = _NATIVE_FORMS.get(language, {})
    characters: list[Character] = []
    for character in reading.characters if forms else ():
        if characters and (native := forms.get(characters[-1].text + character.text)):
            characters[-1] = characters[-1]._replace(text=native, rivals=())
        else:
            characters.append(character._replace(text=forms.get(character.text, character.text)))
    return replace(reading, characters=tuple(characters)) if forms else reading


def _choose(run: LetterRun, vocabulary: Vocabulary, corrects: bool) -> WordChoice:
    seen, (_, first, last, _) = run.text, run.bounds
    context = candidates.Context(
        *run.neighbours, fold_case(seen) if run.confidence > _CLEAR else ""
    )
    texts = list(dict.fromkeys([seen, *_list_candidates(run, vocabulary)]))
    texts, fits = _keep_fitting(run, texts)
    if len(texts) == 1:
        return WordChoice(first, last, seen, 1.0, vocabulary.frequency(seen))
    expected = np.array([candidates.log_prior(text, vocabulary, context) for text in texts])
    expected -= _MIXED_COST * np.array(list(map(mixes_alphabets, texts)))
    scores = fits + _EXPECTATION_WEIGHT * expected + _LETTER_BONUS * np.array(list(map(len, texts)))
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    best = int(np.where(fits[0] - fits < _MOST_MISFIT, scores, -np.inf).argmax()) if corrects else 0
    offered = [
        texts[n] for n in np.argsort(-chances)[:_MOST_OFFERED] if chances[n] > _LEAST_OFFERED
    ]
    text = texts[best]
    blurred = candidates.find_look_alikes(text, vocabulary)[:1]
    return WordChoice(
        first=first,
        last=last,
        text=text,
        chance=float(chances[[fold_case(other) == fold_case(text) for other in texts]].sum()),
        frequency=min(map(vocabulary.frequency, text.split())),
        others=tuple(other for other in dict.fromkeys([*blurred, *offered, seen]) if other != text),
    )


def _list_candidates(run: LetterRun, vocabulary: Vocabulary) -> Iterator[str]:
    seen, confidence = run.text, run.confidence
    if vocabulary.is_personal(seen):
        return
    is_listed = vocabulary.frequency(seen) > 0
    if " " in seen:
        yield seen.replace(" ", "")
    if has_rare_letters(vocabulary.language):
        # The recognisers are sure of these even when they are wrong.
        yield from candidates.find_listed_near(seen, int(not is_listed), vocabulary)
        yield from candidates.vary_accents(seen, vocabulary)
    if confidence < (_SURE_LISTED if is_listed else _SURE_UNLISTED):
        if len(seen) > 1:
            edits = candidates.count_allowed_edits(seen, confidence)
            yield from candidates.find_listed_near(seen, edits, vocabulary)
        yield from candidates.find_look_alikes(seen, vocabulary)
        yield from list_near_readings(run)
        if not is_listed:
            yield from candidates.split_in_two(seen, vocabulary)
            yield from list_near_spacings(run)


def _keep_fitting(run: LetterRun, texts: list[str]) -> tuple[list[str], NDArray[np.float64]]:
    """Return the first text and those others that have any chance, with their log probabilities."""
    _, first, last, _ = run.bounds
    lattices = {
        lattice.is_careful: lattice
        for lattice in run.reading.lattices
        if lattice.covers(first, last)
    }
    if len(texts) == 1 or not lattices:
        return texts[:1], np.zeros(1)
    fits = score_texts(texts, lattices[max(lattices)].columns(*run.bounds))
    kept = [0, *(n for n in np.argsort(-fits)[:_MOST_KEPT] if n and fits[0] - fits[n] < _HOPELESS)]
    texts, fits = [texts[n] for n in kept], fits[kept]
    if len(lattices) > 1 and len(texts) > 1:
        quick = score_texts(texts, lattices[False].columns(*run.bounds))
        fits = _CAREFUL_WEIGHT * fits + _QUICK_WEIGHT * quick
    return texts, fits

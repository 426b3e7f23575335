"""Guesses at the capitals and the ß that the German word list has lost."""

import re
from collections.abc import Mapping
from functools import cache

from training.specimens.text.names import faker_list

_SHARP = re.compile(
    r"(?:ei|eu|äu|ie|(?<=^dr)au|^au(?=sse[nr](?!$)?(?!d|t))|gr[oö]|stra|gr[uü]|\bf[uü]|spa|mä|"
    r"ma(?=ss(?:n|g|st|$))|st[oö]|blo|^sü|^bu)ss(?!t[eäaoü][lrnf]|ch|p|eit)"
)
_NOUN_ENDING = re.compile(
    r"...(ung|heit|keit|schaft|tion|sion|tät|ismus|nis|tum|ment|erin|erinn|ik|ur)(e|en|s)?$"
)
_OTHER_ENDING = re.compile(
    r"..(ig|lich|isch|bar|sam|los|haft|voll)(er|st)?(e[mnrs]?)?$|"
    r"..(weise|mals|falls|wärts|halb|dings|einander|seits|dem|wegs|stens|ieren|iert|iert(e[mnrs]?))$|"
    r"^(da|dar|wo|wor|hier|her|hin|vor|zu|so|über)(an|auf|aus|bei|durch|für|gegen|her|hin|in|mit|"
    r"nach|über|um|unter|von|vor|zu|ein|erst|dem|gar|fort|wohl|all|haupt|letzt|nächst|vor)$|^irgend"
)
_PARTICIPLE = re.compile(r"^(ab|an|auf|aus|ein|mit|nach|vor|zu|um|fest|durch)?ge.{3,}(t|en)$")
_FUNCTION_WORD = 2e-4


def spelled(word: str, shares: Mapping[str, float]) -> str:
    """Return a listed word as it is probably printed. `shares` has all the listed words."""
    printed = _SHARP.sub(lambda found: found[0][:-2] + "ß", word)
    return printed.capitalize() if _is_noun(word, shares) else printed


def _is_noun(word: str, shares: Mapping[str, float]) -> bool:
    """Take a word for a noun unless it is very common or inflects as an adjective or a verb."""
    if word in _known():
        return _known()[word]
    if _NOUN_ENDING.search(word):
        return True
    if shares[word] > _FUNCTION_WORD or _OTHER_ENDING.search(word) or _PARTICIPLE.match(word):
        return False
    stem = re.sub("e[mnrs]?$", "", word)
    if sum(stem + ending in shares for ending in ("e", "em", "en", "er", "es")) >= 4:
        return False
    stem = re.sub("(e?ten?|e?s?t|en|(?<=[lr])n)$", "", word)
    is_conjugated = f"{stem}en" in shares and (f"{stem}t" in shares or f"{stem}et" in shares)
    return stem == word or not (is_conjugated or f"{stem}te" in shares)


@cache
def _known() -> dict[str, bool]:
    """Say for the commonest words whether Faker only ever gives them a capital."""
    words = faker_list("lorem", "de_DE", "word_list")
    known = {word.casefold(): True for word in words if word[0].isupper()}
    return known | {word.casefold(): False for word in words if word[0].islower()}

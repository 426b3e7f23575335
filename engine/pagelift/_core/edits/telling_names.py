"""Finding the words of a file's name that give away what is blacked out."""

from collections.abc import Iterable

from msgspec.structs import replace

from pagelift._core.document.fingerprint import Fingerprint
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.document.page import Page
from pagelift._core.edits.letter_stream import LetterStream, split_tokens
from pagelift._core.edits.redaction import find_hidden_texts


def find_telling_words(name: str, texts: Iterable[str]) -> set[str]:
    """Return the bare letters of each part of the name that holds a word of the texts."""
    tokens = [token for word in name.split() for token in split_tokens(word)]
    stream = LetterStream(tokens)
    hits = (hit for text in texts for part in (text, *text.split()) for hit in stream.find(part))
    return {letters_and_digits("".join(tokens[n] for n in hit.passage)) for hit in hits}


def note_hidden_name(before: Page, after: Page, name: str) -> Page:
    """Return `after` with a note of the words of `name` that its new boxes hide.

    An export could not find out any more, since the words leave the page at once.
    """
    boxes = {*after.redactions, *after.export_redactions}
    boxes -= {*before.redactions, *before.export_redactions}
    codes = (code.text for code in set(before.barcodes) - set(after.barcodes))
    words = find_telling_words(name, [*find_hidden_texts(boxes, before), *codes]) if boxes else ()
    noted = after.name_fingerprints
    new = [Fingerprint.of(word) for word in words if not any(mark.fits(word) for mark in noted)]
    return replace(after, name_fingerprints=(*noted, *new))

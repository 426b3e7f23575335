"""Reading a page's lines, and then accounting for the rest of its ink."""

from collections.abc import Sequence
from dataclasses import replace

from pagelift._core.document import bidi
from pagelift._core.document.page import Line, PageWarning
from pagelift._core.document.signs import UNREAD
from pagelift._core.progress import Report
from pagelift_engine.imaging.marks import Detections
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.lexicon.languages import identify_languages
from pagelift_engine.ocr.scripts import by_letters
from pagelift_engine.ocr.toolkit import Ocr
from pagelift_engine.recognition import (
    apart,
    leftovers,
    legibility,
    lost_signs,
    missed_print,
    sideways,
)
from pagelift_engine.recognition.across_rules import read_cells_apart
from pagelift_engine.recognition.figures import add_figures
from pagelift_engine.recognition.line_numbers import set_line_numbers_apart
from pagelift_engine.recognition.marks import blanks, leaders, lettering, raised, ticks
from pagelift_engine.recognition.overlaps import drop_echoes
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.recognition.witness import consult_hidden_text
from pagelift_engine.text.evidence import evidence_of
from pagelift_engine.text.page_text import PageText
from pagelift_engine.text.typed import drop_typed_words


def recognise(image: PageImage, found: Detections, ocr: Ocr, report: Report) -> PageText:
    reader = PageReader(image, ocr)
    text = _read_lines(found, reader, ocr.method.languages, report)
    text = apart.set_overprints_apart(text, reader)
    text = apart.drop_show_through(text, reader)
    text = sideways.turn_numerals(text, reader)
    text = settle_marks(text, found, reader)
    text = add_figures(text, image)
    text = set_line_numbers_apart(text, image)
    return settle_leftovers(text, reader)


def settle_marks(text: PageText, found: Detections, reader: PageReader) -> PageText:
    """Decide which marks are real, and write them into the lines.

    Each step claims its ink before the next could mistake it. A comb's cell looks like a tick box,
    the side of a box like a rule, and a leader's last dot like a bullet.
    """
    boxes = found.marks_of("comb", "empty-box", "ticked-box", "filled-box")
    text = read_cells_apart(text, boxes, reader)
    text = lettering.read_combs(text, found, reader)
    text = lettering.attach_drop_caps(text, reader)
    text = ticks.settle_tick_boxes(text, found, reader)
    text = ticks.settle_ticks(text, found, reader)
    text = leaders.settle_leaders(text, found, reader.image)
    text = blanks.add_blanks(text, found, reader.image)
    text = lost_signs.mend_misread_signs(text, reader.image)
    text = raised.mend_raised_and_lowered(text, reader)
    return lettering.close_spaced_words(text)


def settle_leftovers(text: PageText, reader: PageReader) -> PageText:
    """Read the signs among the ink that is left, and note what else looks like writing."""
    if not text.lines:
        return text
    image = reader.image
    ink = leftovers.erase_rules(text, image)
    text = missed_print.read_missed_rows(text, ink, reader)
    text = lost_signs.restore_minuses(text, ink, image)
    text = lost_signs.read_leftovers(text, leftovers.find_leftovers(ink, text, image), reader)
    left = leftovers.find_leftovers(ink, text, image)
    hidden = missed_print.find_overprinted(ink, text, image)
    hidden += missed_print.find_unread_bands(text, image)
    return replace(
        text,
        unexplained=[*leftovers.find_writing(left, text, image), *hidden],
        scraps=leftovers.find_scraps(left, image),
    )


def _read_lines(
    found: Detections, reader: PageReader, hints: Sequence[str], report: Report
) -> PageText:
    typed, scripts = reader.image.origin.typed, reader.scripts
    quads = sideways.join_pieces(found.lines, reader)
    read = reader.read(quads, report)
    lines = drop_echoes([line for group in read for line in group])
    lines = drop_typed_words(legibility.drop_noise(lines, lines), typed)
    is_foreign = bool(scripts.missing) or any(
        word.text == UNREAD and evidence_of(word).source == "script"
        for n in lines
        for word in n.words
    )
    lines = consult_hidden_text(
        list(map(_as_printed, lines)), list(map(_as_printed, reader.image.origin.hidden))
    )
    warnings: dict[PageWarning, bool] = {
        "read-poorly": legibility.is_read_poorly(reader.image, quads, read),
        "other-script": is_foreign,
        "language-failed": bool(scripts.failed),
    }
    others = scripts.word_counts + by_letters.count_words(line.text for line in typed)
    return PageText(
        lines=[*map(_as_printed, typed), *lines],
        languages=identify_languages([line.text for line in (*typed, *lines)], hints, others),
        missing_languages=tuple(scripts.missing),
        warnings=tuple(warning for warning, applies in warnings.items() if applies),
        is_typed=bool(typed) and not lines,
    )


def _as_printed(line: Line) -> Line:
    """Put a line's words from left to right, because later steps measure between them."""
    return bidi.with_words_as_printed(line) if bidi.has_right_to_left(line.text) else line

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block
from pagelift_engine.layout.insets import with_insets_put_off, with_side_notes_put_off
from pagelift_engine.text.placing import alone, sign


def block(kind, left, top, last_word):
    boxes = [Box(left, top + 20 * row, left + 300, top + 20 * row + 18) for row in range(3)]
    *head, last = map(alone, map(sign, ["text", "text", last_word], boxes))
    return Block(kind=kind, content=(*(replace(own, ending="wrap") for own in head), last))


def test_a_caption_waits_for_the_column_that_ends_the_sentence():
    start, caption = block("paragraph", 0, 0, "and"), block("caption", 0, 200, "Harbour")
    rest = block("paragraph", 330, 0, "end.")
    assert with_insets_put_off([start, caption, rest]) == [start, rest, caption]


def test_after_a_whole_sentence_it_keeps_its_place():
    blocks = [block("paragraph", 0, 0, "end."), block("caption", 0, 200, "Harbour")]
    blocks.append(block("paragraph", 330, 0, "end."))
    assert with_insets_put_off(blocks) == blocks


def test_a_note_beside_the_end_of_a_paragraph_comes_after_it():
    first, second = block("paragraph", 330, 0, "end."), block("paragraph", 330, 70, "end.")
    note, heading = block("paragraph", 0, 140, "Harbour"), block("paragraph", 0, 70, "Harbour")
    assert with_side_notes_put_off([first, note, second]) == [first, second, note]
    assert with_side_notes_put_off([first, heading, second]) == [first, heading, second]

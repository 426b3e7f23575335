"""The measures of structure, on made-up results."""

import pytest

from tests.benchmarks.measure.scores import scores_of

FIRST = "The tenant pays the rent on the first day of each month, without being asked to."
SECOND = "Repairs that cost less than fifty pounds are made and paid for by the tenant."


def result(*blocks, cells=()):
    """Each block is a paragraph's text, or a kind and a text."""
    pairs = [("paragraph", block) if isinstance(block, str) else block for block in blocks]
    entries = [{"kind": kind, "text": text} for kind, text in pairs]
    return {"pages": [{"blocks": entries, "tables": [{"cells": cells}]}]}


def holds(found, slips=0, **fact):
    return scores_of({"facts": [fact | {"slips": slips}]}, found)["facts"] == 1


def test_a_passage_may_have_its_slips_and_no_more():
    page = result(FIRST.replace("rent", "remt"))
    assert holds(page, present="pays the rent on the first", slips=1)
    assert not holds(page, present="pays the rent on the first")
    assert not holds(result("pays"), present="pays the rent on the first", slips=1)


def test_passages_must_both_be_there_and_in_order():
    fact = {"first": "being asked to", "then": "Repairs that cost"}
    assert holds(result(FIRST, SECOND), **fact)
    assert not holds(result(SECOND, FIRST), **fact)
    assert not holds(result(FIRST), **fact)


def test_a_running_head_is_absent_if_it_is_marked_as_one():
    assert holds(result(("header", "Lease 2026"), FIRST), absent="LEASE 2026")
    assert not holds(result("Lease 2026", FIRST), absent="LEASE 2026")
    assert holds(result(FIRST, "7"), absent="7", head=10)
    assert not holds(result(FIRST, "7"), absent="7", tail=10)
    assert not holds({}, absent="Lease 2026")


def test_a_neighbour_touches_the_cell_and_a_heading_need_not():
    rows = [["Ink", "3", "4.50"], ["Pens", "8", "9.00"]]
    cells = [{"row": 0, "column": 1, "column_span": 2, "text": "March"}] + [
        {"row": row, "column": column, "text": text}
        for row, texts in enumerate(rows, 1)
        for column, text in enumerate(texts)
    ]
    page = result(cells=cells)
    assert holds(page, cell="9.00", left="8", up="4.50", above="March", beside="Pens")
    assert holds(page, cell="3", right="4.50", down="8", up="March")
    for wrong in ({"left": "Pens"}, {"up": "March"}, {"beside": "Ink"}, {"down": "4.50"}):
        assert not holds(page, cell="9.00", **wrong)


@pytest.mark.parametrize(
    ("blocks", "share"),
    [
        ([FIRST.replace("rent", "remt"), SECOND], 1),
        ([("list", f"• {FIRST}\n• {SECOND}")], 1),
        ([FIRST[:70], FIRST[70:], SECOND], 0.5),
        ([f"Payment {FIRST}", SECOND], 0.5),
        ([f"{FIRST} {SECOND}"], 0),
        ([("table", FIRST)], 0),
    ],
)
def test_a_paragraph_must_be_a_block_of_its_own(blocks, share):
    assert scores_of({"paragraphs": [FIRST, SECOND]}, result(*blocks)) == {"paragraphs": share}


def test_the_parts_of_a_cut_paragraph_may_be_joined_but_items_may_not():
    parts, items = [FIRST[:40], FIRST[40:]], [f"a) {FIRST[:-1]}", f"b) {SECOND}"]
    assert scores_of({"paragraphs": parts}, result(*parts)) == {"paragraphs": 1}
    assert scores_of({"paragraphs": parts}, result(FIRST)) == {"paragraphs": 1}
    assert scores_of({"paragraphs": items}, result(" ".join(items))) == {"paragraphs": 0}


def test_a_word_is_lost_unless_it_was_read_or_shown_as_unread():
    def at(x):
        return [[x, 0], [x + 50, 0], [x + 50, 20], [x, 20]]

    words = [{"text": "word", "quad": at(x)} for x in (0, 100, 200, 300)]
    truth = {"pages": [{"blocks": [{"lines": [{"words": words}]}]}]}
    page = {
        "lines": [{"words": words[:2]}],
        "unread": [at(200), at(600)],
        "transform": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    }
    assert scores_of(truth, {"pages": [page]}) == {"lost": 0.25, "false_unread": 1}

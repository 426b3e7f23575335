"""The benchmarks' scorer, on which the accuracy guard rests."""

import pytest

from tests.benchmarks.scoring import score


def page(text, doubtful=()):
    words = [{"text": word, "doubtful": word in doubtful} for word in text.split()]
    return {"pages": [{"text": text, "lines": [{"words": words}]}]}


def table(*rows):
    cells = [(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    return {"cells": [{"row": r, "column": c, "text": text} for r, c, text in cells]}


def test_a_lost_sign_is_a_wrong_word_and_a_line_end_hyphen_is_not():
    truth = {"text": "pay-\nment of -4.50 due"}
    assert score(truth, page("payment of 4.50 due")) == {
        "word_f1": 0.75,
        "flagged": 0,
        "missed": 0.25,
        "caught": 0,
    }
    assert score(truth, page("payment of 4.50 due", ["4.50"]))["caught"] == 1


def test_swapped_lines_cost_order_but_no_words():
    scores = score({"text": "aaa\nbbb", "ordered": True}, page("bbb\naaa"))
    assert (scores["word_f1"], scores["order"]) == (1, 0)


def test_cells_count_by_their_neighbours():
    truth = {"tables": [table("ab", "cd")]}
    padded, misread = table(["a", "", "b"], ["c", "", "d"]), table("ab", "cx")
    assert score(truth, {"pages": [{"tables": [padded]}]}) == {"cell_f1": 1, "exact": 1}
    assert score(truth, {"pages": [{"tables": [misread]}]}) == {"cell_f1": 0.5, "exact": 0}
    assert score({"tables": []}, {"pages": [{"tables": [misread]}]}) == {"phantoms": 1}


@pytest.mark.parametrize("truth", [{"text": "word"}, {"phrase": "word"}, {"phrase": None}])
def test_a_file_that_was_not_read_scores_nothing(truth):
    assert list(score(truth, {}).values()) == [0]

"""What the accuracy guard counts as a loss."""

from tests.benchmarks.guard import losses

BEFORE = {f"page-{number}": {"cell_f1": 1.0, "missed": 0.01} for number in range(20)}


def changed(count, **scores):
    return BEFORE | {name: BEFORE[name] | scores for name in list(BEFORE)[:count]}


def test_two_specimens_may_lose_their_tables_but_three_may_not():
    assert not list(losses("specimens", BEFORE, changed(2, cell_f1=0)))
    assert list(losses("specimens", BEFORE, changed(3, cell_f1=0))) == [
        "On the specimens, cell_f1 is worse by 0.1500, most on page-0, page-1, page-2."
    ]


def test_no_real_document_may_lose_its_table():
    assert list(losses("corpus", BEFORE, changed(1, cell_f1=0.9))) == [
        "page-0: cell_f1 is worse by 0.100."
    ]


def test_more_missed_words_are_a_loss_and_fewer_are_not():
    assert list(losses("specimens", BEFORE, changed(20, missed=0.02)))
    assert not list(losses("specimens", BEFORE, changed(20, missed=0)))


def test_a_document_that_cannot_be_read_is_a_loss():
    now = BEFORE | {"page-3": {}}
    assert list(losses("specimens", BEFORE, now)) == ["page-3 could not be read."]

import pytest

from tests.library.checks.ledgers import marked, proven


def column(*texts):
    return [["Item", "Price"], *(["Tea", text] for text in texts)]


@pytest.mark.parametrize(
    ("odd", "guess"),
    [
        ("1875", "18.75"),
        ("18,75", "18.75"),
        ("l8.75", "18.75"),
        ("47 80", "47.80"),
        ("-1.510.74", "-1,510.74"),
        ("18.7O", "18.70"),
        ("27.64√", "27.64"),
        ("12.00 13.00", ""),
        ("104.85 Fuel costs", "104.85"),
    ],
)
def test_an_amount_that_breaks_its_column_is_marked(odd, guess):
    assert marked(column("4.50", "1,023.60", odd, "-122.00", "9.10")) == {(3, 1): guess}


@pytest.mark.parametrize(
    "texts",
    [
        ["4.5", "12", "0.125", "3/4", "7.25"],
        ["0112029937", "4512029937", "7700000001", "INV-8912", "981"],
        ["10-204-1", "10-204-2", "10-205-7", "10-2041-3"],
        ["4.50", "<0.01", "0.52**", "1.20 ± 0.04", "-", "n/a", "9.10", "3.30"],
        ["1,204", "17", "15-24", "B767F", "903", "48", "5", "61"],
    ],
)
def test_a_column_that_was_read_right_is_left_alone(texts):
    assert marked(column(*texts)) == {}


@pytest.mark.parametrize("text", ["5.40 SR", "SR 259.90", "3"])
def test_a_tax_code_or_a_count_among_amounts_is_not_marked(text):
    amounts = ["12.50", "7.25", text, "830.00", "41.95", "6.10"]
    assert marked([["Item", "Sum"], *(["Tea", amount] for amount in amounts)]) == {}


def test_a_column_that_lost_all_its_points_is_marked():
    rows = [["Item", "Price", "Paid"], ["Tea", "45 05", "7.20"], ["Jam", "48 67", "11.35"]]
    assert marked(rows) == {(1, 1): "45.05", (2, 1): "48.67"}


def test_a_date_that_is_none_is_marked():
    dates = ["01.03.2026", "O2.03.2026", "03.03.2026", "04.03.2026", "05.03.2026"]
    assert marked(column(*dates)) == {(2, 1): "02.03.2026"}


def test_faded_points_are_marked_and_the_rest_is_proven_all_the_same():
    rows = [*column("850", "48.67", "45 05", "367", "59.46"), ["Total", "165.35"]]
    assert marked(rows) == {(1, 1): "8.50", (3, 1): "45.05", (4, 1): "3.67"}
    assert proven(rows) == {(2, 1), (5, 1), (6, 1)}


def test_a_whole_amount_that_the_total_proves_is_not_marked():
    assert marked([*column("8.50", "48.67", "367", "59.46"), ["Total", "483.63"]]) == {}


def test_a_row_of_another_kind_is_not_marked():
    rows = [["", "Q1", "Q2"], ["Sales", "1,264", "1,167"], ["Basic", "2.69", "2.63"]]
    assert marked([*rows, ["Diluted", "2.65", "2.59"]]) == {}


def test_a_numeral_among_codes_that_begin_with_a_letter_is_marked():
    assert marked(column("B11", "D04", "A12", "006", "B08", "D03", "E07")) == {(4, 1): "O06"}
    assert marked(column("B11", "D04", "A12", "346", "B08", "D03", "E07")) == {}

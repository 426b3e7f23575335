"""One grammar says what looks like a number, for layout as for the checks."""

import json
import sys
from datetime import date
from pathlib import Path

import pytest
from babel.dates import format_date

from pagelift._core.lexicon.letters import ACCENTED
from pagelift._core.values.dates import parse_date
from pagelift._core.values.numbers import parse_number
from pagelift._core.values.numerals import holds_amount, is_amount, is_date, is_numeral
from pagelift_resources import NAMES


@pytest.mark.parametrize(
    "text",
    ["SEK 1,234.50", "1 234,50 zł", "(1,200)", "12.50 CR", "KZT 900", "12,34,567.00", "€ 5,-"],
)
def test_an_amount_that_has_a_value_looks_like_one(text):
    assert parse_number(text, "," if text[-1] in "ł-" else ".")
    assert is_numeral(text)
    assert is_amount(text)


@pytest.mark.parametrize("text", ["1,23,4.5", "8.50 A", "<0.05", "41.20*", "3.", "–", "$ -"])
def test_a_numeral_need_not_have_a_value(text):
    assert is_numeral(text)


@pytest.mark.parametrize("text", ["TOP 10", "25 KGS", "12 C", "A4", "3 pcs", ""])
def test_words_and_units_make_no_numeral(text):
    assert not is_numeral(text)


@pytest.mark.parametrize("text", ["2026", "13%", "12.50%", "12.03.2026", "4711"])
def test_years_rates_dates_and_codes_are_no_amounts(text):
    assert not is_amount(text)
    assert not holds_amount(f"Page {text} of the report")


@pytest.mark.parametrize(
    "language", sorted(ACCENTED.keys() - {"hr", "hu", "lt", "lv"} | {"ru", "el", "bg"})
)
def test_every_month_of_our_languages_is_known(language):
    for day in (date(2026, month, 12) for month in range(1, 13)):
        text = format_date(day, "d MMMM y", language).replace("d’", "de ")
        assert (parse_date(text), is_date(text)) == (day, True), text


def test_a_name_that_two_languages_give_to_different_months_is_not_guessed():
    assert parse_date("5 listopada 2026") == date(2026, 11, 5)
    assert parse_date("5. listopada 2026") is None


def test_the_names_are_babel_s(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[3] / "installer/dev"), *sys.path])
    from make_names import names

    assert json.loads(NAMES.read_bytes()) == names()

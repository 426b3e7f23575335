"""Fields that a smudge has spoiled: their marks, and what correcting them does to the page."""

import pytest
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.edits.field_print import correct_print, restore_print
from pagelift._core.edits.fields import parse_typed_field, set_field
from pagelift._core.fields.finder import find_fields
from tests.statements import page_from, with_doubts

INVOICE = """
    Birch Cleaning Ltd                                      INVOICE
    19 Mill Lane, Whitmouth

    Bill to:                     Invoice number: 7731
    Harbour Lettings             Invoice date: 30.06.2026
    4 Quay Street                Order number: 7736

    Office cleaning                                          336.00
    Windows                                                   65.00

    Subtotal                                                 401.00
    VAT 20%                                                   80.20
    Total GBP                                                481.20
    """


def misread(printed, read):
    """A word that ends in ? is doubtful."""
    assert printed in INVOICE
    return page_from(INVOICE.replace(printed, read))


def corrected(page, name, typed):
    field = parse_typed_field(page, name, typed, find_fields([page]).get(name))
    return correct_print(set_field(page, name, field), name)


def test_a_clean_invoice_has_no_mark():
    assert not any(field.doubtful for field in find_fields([page_from(INVOICE)]).values())


@pytest.mark.parametrize(
    ("name", "printed", "read"),
    [
        ("number", "7731", "77 1?"),
        ("number", "7731", "7? 31"),
        ("number", "7731", "773 %?"),
        ("date", "30.06.2026", "30.06.20 6?"),
        ("date", "30.06.2026", "3? 1.06.2026"),
        ("issuer", "Cleaning Ltd", "Cleaning Ltd 5?"),
        ("total", "481.20", "4? 1.20"),
        ("tax", "80.20", "8? 0.20"),
        ("net", "401.00", "4? 1.00"),
    ],
)
def test_a_field_that_a_smudge_has_cut_short_is_marked(name, printed, read):
    field = find_fields([misread(printed, read)]).get(name)
    assert (
        not field or field.doubtful or field.value == find_fields([page_from(INVOICE)])[name].value
    )


@pytest.mark.parametrize(
    ("name", "printed", "read"),
    [
        ("date", "Invoice number: 7731", "Invoice date: 1? /06/2026"),
        ("total", "481.20", "481.20   5? 7.44"),
    ],
)
def test_a_field_is_marked_if_the_true_value_may_lie_smudged_beside_it(name, printed, read):
    assert find_fields([misread(printed, read)])[name].doubtful


@pytest.mark.parametrize(
    ("name", "printed", "read", "other", "value"),
    [
        ("date", "30.06.2026", "30.06.2626?", "30.06.2026", "2026-06-30"),
        ("date", "30.06.2026", "30 Jum? 2026", "Jun", "2026-06-30"),
        ("issuer", "Cleaning Ltd", "Cleaning Ltb?", "Ltd", "Birch Cleaning Ltd"),
        ("total", "481.20", "431.20?", "481.20", "481.20"),
        ("tax", "80.20", "30.20?", "80.20", "80.20"),
    ],
)
def test_another_reading_is_taken_and_marked_if_only_it_fits(name, printed, read, other, value):
    field = find_fields([with_doubts(misread(printed, read), alternatives=(other,))])[name]
    assert (field.value, field.doubtful) == (value, True)


def test_a_speck_before_the_total_makes_no_credit_note():
    fields = find_fields([with_doubts(misread(" 481.20", "-481.20?"), alternatives=("481.20",))])
    assert (fields["total"].value, fields["kind"].value) == ("481.20", "invoice")


@pytest.mark.parametrize(("name", "printed"), [("date", "30.06.2026"), ("number", "7731")])
def test_digits_that_nothing_bears_out_must_be_read_more_surely_than_a_word(name, printed):
    page = with_doubts(misread(printed, f"{printed}?"), doubtful=False, confidence=0.93)
    assert find_fields([page])[name].doubtful


def test_a_short_year_that_lies_far_ahead_is_marked():
    assert find_fields([misread("30.06.2026", "30.06.66")])["date"].doubtful


def test_a_legal_form_beyond_a_wide_gap_belongs_to_the_name():
    page = misread("Cleaning Ltd  ", "Cleaning   Ltd")
    assert find_fields([page])["issuer"].value == "Birch Cleaning Ltd"


def test_a_doubtful_label_does_not_mark_its_value():
    assert not find_fields([misread("number: 7731", "number:? 7731")])["number"].doubtful


@pytest.mark.parametrize(("gap", "height", "is_marked"), [(2, 18, 1), (60, 18, 0), (2, 90, 0)])
def test_unread_ink_marks_the_field_that_it_may_continue(gap, height, is_marked):
    page = misread("7731", "773")
    _, top, right, _ = Box.around(find_fields([page])["number"].quad)
    page = replace(page, unread=(Box(right + gap, top, right + gap + 10, top + height),))
    assert find_fields([page])["number"].doubtful == is_marked


@pytest.mark.parametrize(
    ("end", "kind"), [("Thank you", "invoice"), ("14:02   Cash 500.00   Change 18.80", "receipt")]
)
def test_an_invoice_in_large_type_is_told_from_a_till_roll(end, kind):
    text = f"""
        Birch Cleaning Ltd             INVOICE

        Bill to:          Invoice number: 7731
        Ann Lee       Invoice date: 30.06.2026

        Office cleaning                 336.00
        Windows                          65.00
        Subtotal                        401.00
        VAT 20%                          80.20
        Total GBP                       481.20
        {end}
        """
    field = find_fields([page_from(text)])["kind"]
    assert (field.value, field.doubtful) == (kind, False)


@pytest.mark.parametrize(
    ("name", "printed", "read", "typed"),
    [
        ("number", "7731", "771?", "7731"),
        ("number", "7731", "77 1?", "7731"),
        ("date", "30.06.2026", "30.08.2026?", "2026-06-30"),
        ("total", "481.20", "431.20?", "481.2"),
        ("issuer", "Cleaning", "Cleanlng?", "Birch Cleaning Ltd"),
    ],
)
def test_typing_a_field_corrects_its_doubtful_print_in_the_printed_format(
    name, printed, read, typed
):
    before = misread(printed, read)
    page = corrected(before, name, typed)
    assert page.text == page_from(INVOICE).text
    assert not any(word.doubtful for word in page.words)
    assert restore_print(page, before, name).blocks == before.blocks


def test_a_label_that_is_glued_to_the_value_stays():
    assert "No.7731\n" in corrected(misread("number: 7731", "No.771?"), "number", "7731").text


def test_a_slip_in_typing_can_be_typed_over_again():
    page = corrected(misread("7731", "771?"), "number", "7732")
    assert corrected(page, "number", "7731").text == page_from(INVOICE).text


@pytest.mark.parametrize(
    ("name", "printed", "read", "typed"),
    [
        ("number", "7731", "7731", "7781"),
        ("number", "7731", "7731?", "AB-905"),
        ("number", "7731", "7731?", "7736"),
        ("number", "7731", "77 1?", "77"),
        ("issuer", "Cleaning", "Cleaning?", "Birch Cleaning"),
        ("date", "30.06.2026", "30.06.2026?", "2026-07-14"),
    ],
    ids=["sure", "unlike", "printed elsewhere", "accepted", "a shorter name", "another day"],
)
def test_print_that_was_not_misread_stays(name, printed, read, typed):
    page = misread(printed, read)
    assert corrected(page, name, typed).blocks == page.blocks

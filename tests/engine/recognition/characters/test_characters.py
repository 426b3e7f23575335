"""Letters, signs and codes that the recognisers lose on their own."""

from itertools import count

import numpy as np
import pytest

from pagelift._core.read_options import Method
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.lexicon.languages import is_traditional
from pagelift_engine.recognition.characters.amounts import Amounts
from pagelift_engine.recognition.characters.brackets import pair_brackets
from pagelift_engine.recognition.characters.check_digits import check_codes
from pagelift_engine.recognition.characters.chinese import correct_widths
from pagelift_engine.recognition.characters.letter_case import capitalise_by_height
from pagelift_engine.recognition.characters.patterns import count_patterns, mend_patterns
from pagelift_engine.recognition.characters.points import mend_leading_points
from pagelift_engine.text.reading import Character
from tests.pages import html_page, picture_of, typed_page


def characters(text, unsure=None):
    """`unsure` gives the confidence and the rivals of the characters at some indices."""
    return [Character(c, n, *(unsure or {}).get(n, (1.0,))) for n, c in zip(count(), text)]


def text_of(result):
    return "".join(character.text for character in result)


def page_of_lines(lines, font="sans-serif"):
    css = f"* {{line-height: 2.2; font-family: {font}; font-size: 11px}}"
    return picture_of(html_page("<br>".join(lines), (420, 40 + 25 * len(lines)), css), dpi=200)


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("hu", ["A gyűlés hűvös teremben volt.", "KÖZGYŰLÉS ÉS JEGYZŐKÖNYV"]),
        ("pl", ["SĄD REJONOWY W DĄBROWIE", "FAKTURA ZA USŁUGĘ, SPÓŁKA JAWNA"]),
        ("ro", ["Ținem evidența plăților în Timișoara.", "Toate taxele sunt plătite."]),
        ("sk", ["Kľúč od skladu má riaditeľ.", "Dĺžka kábla je v zmluve."]),
        ("tr", ["İptal için İzmit ofisine yazın.", "İHALE BİLGİSİ VE SATIŞ FİYATI"]),
        ("de", ["Der Film „Kalvik läuft seit drei Tagen."]),
        ("es", ["¡Buenos días, señora Prado! ¡Qué alegría verla!"]),
        ("zh", ["去年的收入比前年增长了12.4%。", "其中贷款占全部资产的比重是58%。"]),
        ("zh", ["請將發票寄至總務處，謝謝。", "訂單資料經確認後無法變更。"]),
        (
            "en",
            [
                "Edit __init__.py and then call reload() twice",
                "Let the options be {} and see (ii) or (iii)",
                "Read ¶ 12, where the rate is 15 ‰ and x is 0",
                "We recieve seperate paymnets from Mr Tomsen.",
            ],
        ),
    ],
)
def test_clear_print_comes_out_as_it_is(read, language, lines):
    page = read(page_of_lines(lines), layout=False)
    assert [line.text for line in page.lines] == lines
    assert page.languages == (language,)


def test_without_spelling_the_letters_stay_as_they_were_seen(read):
    picture = page_of_lines(["Aceşti oameni sunt din oraşul nostru"], "serif")
    assert " orașul " in read(picture).text
    assert " oraşul " in read(picture, method=Method(spelling=False)).text


def test_sentences_of_one_length_stay_on_their_own_lines(read):
    lines = [
        "請將發票寄至總務處，我們會盡快處理。",
        "訂單資料經確認之後，就無法再做變更。",
        "貨物運費與相關稅額，請於五日內繳納。",
    ]
    assert read(page_of_lines(lines)).text.split() == lines


@pytest.mark.parametrize("font", ["sans-serif", "monospace"])
def test_case_doubles_and_bare_cents_are_read_as_printed(read, font):
    lines = [
        "Hanna Lund and Hana Lund",
        "Ada Osman pays the USt",
        "The FBI has it",
        "Fee .50 or ,50",
    ]
    page = read(page_of_lines(lines, font), layout=False)
    assert [line.text for line in page.lines] == lines


def test_a_zero_is_told_from_an_o_by_its_width(read):
    lines = ["Key 7O0K2-00OAB-X0O1Z-90K0O"]
    assert read(page_of_lines(lines)).text == lines[0]


def test_a_sentence_begins_with_a_capital_that_looks_like_its_small_letter(read):
    lines = ["Over forty came. Some left at noon.", "Use the side door. Wait in the hall."]
    assert [line.text for line in read(page_of_lines(lines)).lines] == lines


def test_an_iban_that_passes_is_sure_and_one_that_fails_is_marked_and_not_changed():
    passing = check_codes(characters("IBAN DE89 3704 0044 0532 0130 00 BIC", {11: (0.4,)}))
    assert all(c.confidence == 1 and not c.is_suspect for c in passing)
    failing = check_codes(characters("to DE89 3704 0044 0532 0130 01 BIC"))
    assert text_of(c for c in failing if c.is_suspect) == "DE89370400440532013001"


def test_check_digits_choose_between_look_alikes():
    seen = characters("DE89 37O4 0044 0532 0130 00", {7: (0.7, (("0", 0.3),))})
    assert text_of(check_codes(seen)) == "DE89 3704 0044 0532 0130 00"


@pytest.mark.parametrize(
    ("seen", "printed"),
    [
        ("0LSS0N<<0TT0<<<<<<<<<<<<<<<<<<", "OLSSON<<OTTO<<<<<<<<<<<<<<<<<<"),
        ("74O8122F12O4159UT0<<<<<<<<<<<6", "7408122F1204159UTO<<<<<<<<<<<6"),
    ],
)
def test_a_machine_readable_line_has_letters_and_digits_in_their_places(seen, printed):
    result = check_codes(characters(seen))
    assert text_of(result) == printed
    assert not any(character.is_suspect for character in result)


@pytest.mark.parametrize(
    ("seen", "printed"),
    [
        ("(3) 请回复!", "（3）请回复！"),
        ("函数f(x)的值", "函数f(x)的值"),
        ("Total（net）： 一 none", "Total(net): – none"),
    ],
)
def test_signs_take_the_width_of_their_script(seen, printed):
    assert text_of(correct_widths(characters(seen))) == printed


def test_traditional_characters_are_told_from_simplified_ones():
    assert is_traditional("请將發票寄至總務處")
    assert not is_traditional("请将发票寄至总务處")


def test_an_amount_gets_its_point_back_only_among_others_and_is_marked():
    seen = characters("Total 16 85", {8: (0.7,)})
    mended = Amounts.among(["1.50", "RM2.00", "13.35"]).mend(seen)
    assert (text_of(mended), mended[8].is_suspect) == ("Total 16.85", True)
    assert Amounts.among(["1.50"]).mend(seen) == seen


def test_an_o_after_the_pages_currency_is_a_zero():
    amounts, unsure = Amounts.among(["RM2.00"]), (0.9, (("0", 0.1),))
    assert text_of(amounts.mend(characters("RMO.08", {2: unsure}))) == "RM0.08"
    assert text_of(amounts.mend(characters("NO.12", {1: unsure}))) == "NO.12"


def test_an_unclear_decimal_sign_is_the_one_that_the_page_uses():
    amounts, seen = Amounts.among(["1.50", "2.00", "13.35"]), "Total 16,85"
    assert text_of(amounts.mend(characters(seen, {8: (0.8, ((".", 0.2),))}))) == "Total 16.85"
    assert text_of(amounts.mend(characters(seen))) == seen


@pytest.mark.parametrize("printed", [",50", ".50", "50"])
def test_the_ink_tells_the_point_before_bare_cents(printed):
    page = typed_page([printed], size=(60, 50))
    strip = np.asarray(picture_of(page, 144))[40:74, 34:84]
    first = (6 + 7 * (printed != "50") + 6) / 50
    digits = [Character("5", first, 1.0), Character("0", first + 13 / 50, 1.0)]
    nearly = [Character(".", 0.15, 0.3)]
    assert text_of(mend_leading_points(digits, nearly, LineInk(strip))) == printed


@pytest.mark.parametrize(("top", "printed"), [(8, "USt"), (16, "Ust")])
def test_a_letter_as_tall_as_the_capital_before_it_is_a_capital(top, printed):
    strip = np.full((40, 90), 255, np.uint8)
    strip[8:32, 8:22] = strip[top:32, 38:52] = strip[11:32, 68:82] = 0
    seen = [
        Character("U", 1 / 6, 1.0),
        Character("s", 3 / 6, 0.7, (("S", 0.3),)),
        Character("t", 5 / 6, 1.0),
    ]
    assert text_of(capitalise_by_height(seen, LineInk(strip))) == printed


@pytest.mark.parametrize("dpi", [110, 150])
def test_no_small_sign_of_a_number_is_lost(read, dpi):
    lines = ["Change *-0.4 or *-556", "Model 2012_2 or 2032_2", "Share 33.3 or 11.7", "Sum ,00"]
    assert (
        read(picture_of(typed_page(lines, (320, 130)), dpi)).text.split() == " ".join(lines).split()
    )


def test_a_headword_in_larger_type_gets_no_capital():
    strip = np.full((40, 300), 255, np.uint8)
    tops = [12, 12, 12, None, 12, 19, 19, 19, 19, 19]
    for place, top in enumerate(tops):
        strip[top or 32 : 32, 30 * place + 8 : 30 * place + 22] = 0
    seen = [Character(letter, (n + 0.5) / 10, 1.0) for n, letter in enumerate("sum Drawee")]
    assert text_of(capitalise_by_height(seen, LineInk(strip))) == "sum Drawee"


@pytest.mark.parametrize(
    ("text", "place", "rival", "others", "mended"),
    [
        ("S886", 0, "5", "4550 2013", "5886"),
        ("(8-17.88)", 5, "-", "9-21-88", "(8-17-88)"),
        ("2.242.5", 1, ",", "1,304.5 7,118.0", "2,242.5"),
        ("S886", 0, "5", "45.50 201", "S886"),
        ("S886", 0, "5", "4550 2013 A101 B207", "S886"),
        ("5886", 0, "S", "A101 B207 C330", "5886"),
        ("-5886", 0, "1", "45501 20130", "-5886"),
    ],
    ids=["letter", "date", "separator", "no like", "a code too", "a digit", "a sign"],
)
def test_an_unsure_character_follows_the_pattern_of_the_page(text, place, rival, others, mended):
    seen = characters(text, {place: (0.6, ((rival, 0.35),))})
    result = mend_patterns(seen, count_patterns([text, others]))
    assert text_of(result) == mended
    assert result[place].confidence == (0.6 if mended == text else 0.35)


@pytest.mark.parametrize(
    ("text", "unsure", "omitted", "paired"),
    [
        ("see [12J.", {7: (0.6, (("]", 0.3),))}, [], "see [12]."),
        ("（有限合伙", None, [Character("）", 5, 0.4)], "（有限合伙）"),
        ("4550 2.8)", None, [Character("(", 4.5, 0.4)], "4550 (2.8)"),
        ("a) rent", None, [Character("(", -1, 0.1)], "a) rent"),
        ("(a) 12J", {6: (0.6, ((")", 0.3),))}, [], "(a) 12J"),
    ],
    ids=["rival", "closing", "opening", "too faint", "paired already"],
)
def test_a_bracket_that_was_nearly_read_completes_a_pair(text, unsure, omitted, paired):
    assert text_of(pair_brackets(characters(text, unsure), omitted)) == paired

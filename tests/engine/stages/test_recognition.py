"""What follows the reading of the lines: marks, lost signs, unread ink and witnesses."""

from dataclasses import replace

import numpy as np
import pytest

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import UNREAD
from pagelift_engine.detection.detect import find_marks
from pagelift_engine.imaging.marks import Detections
from pagelift_engine.recognition.across_rules import read_cells_apart
from pagelift_engine.recognition.characters.chinese import restore_round_zeros
from pagelift_engine.recognition.characters.days import mend_days
from pagelift_engine.recognition.leftovers import find_scraps
from pagelift_engine.recognition.recognise import settle_leftovers, settle_marks
from pagelift_engine.recognition.witness import consult_hidden_text
from pagelift_engine.recognition.words import split_into_words
from pagelift_engine.text.evidence import evidence_of
from pagelift_engine.text.placing import make_line, make_lone_line
from pagelift_engine.text.reading import Character, Reading, text_of
from tests.engine.stages.painting import PITCH, Paper, word_read


@pytest.fixture
def paper():
    paper = Paper()
    paper.write(100, 60, "a line of ordinary print across the page")
    return paper


def recognise_paper(paper, answer=None):
    reader = paper.reader(answer)
    found = Detections(reader.image.lines, find_marks(reader.image))
    return settle_leftovers(settle_marks(paper.text, found, reader), reader)


def texts(text):
    return [line.text for line in text.lines[1:]]


def test_a_tick_box_joins_its_label(paper):
    paper.frame(100, 138)
    paper.write(140, 160, "Send a copy")
    assert texts(recognise_paper(paper)) == ["☐ Send a copy"]


def test_a_leader_is_a_mark_and_no_word(paper):
    end = paper.write(100, 160, "Preface")
    paper.dots(end + 10, 600, 160)
    paper.write(610, 160, "17")
    text = recognise_paper(paper)
    assert (texts(text), [mark.kind for mark in text.marks]) == (["Preface", "17"], ["leader"])


def test_no_step_changes_what_it_was_given(paper):
    paper.fill(paper.write(100, 160, "Name") + 10, 160, 400, 162)
    text, reader = paper.text, paper.reader()
    marked = settle_marks(text, Detections([], find_marks(reader.image)), reader)
    assert (texts(marked), texts(text), text.marks) == (["Name ___"], ["Name"], ())


def test_a_bullet_that_was_missed_or_misread_leads_its_item(paper):
    for baseline in (160, 220):
        paper.fill(104, baseline - 15, 114, baseline - 5)
        paper.write(140, baseline, "an item")
    paper.lines.append(make_lone_line(word_read("C", Box(100, 200, 118, 220), probability=0.7)))
    assert texts(recognise_paper(paper)) == ["• an item"] * 2


def test_a_lone_stroke_at_either_end_of_a_chinese_line_is_kept(paper):
    paper.fill(paper.write(140, 160, "会儿遍地") + 4, 149, 232, 152)
    paper.fill(110, 149, 136, 152)
    assert texts(recognise_paper(paper)) == ["一会儿遍地一"]


def test_a_minus_that_was_dropped_is_put_back_and_disputed(paper):
    paper.write(300, 160, "41.20")
    paper.fill(288, 149, 297, 152)
    (word,) = recognise_paper(paper).lines[1].words
    assert (word.text, evidence_of(word).is_disputed) == ("-41.20", True)


def test_a_minus_beside_a_rule_belongs_to_the_number_on_its_side(paper):
    left, right = paper.paint(234, 160, "676."), paper.paint(314, 160, "2728")
    paper.lines.append(make_line([word_read("6764", left), word_read("2728", right)]))
    paper.fill(298, 100, 299, 300)
    paper.fill(304, 149, 312, 151)
    assert texts(recognise_paper(paper)) == ["6764 -2728"]


def test_lone_dashes_and_digits_wait_for_a_table(paper):
    paper.write(100, 160, "Toner")
    paper.fill(400, 149, 414, 152)
    paper.paint(600, 160, "7")
    text = recognise_paper(paper, answer="7")
    assert (texts(text), sorted(line.text for line in text.strays)) == (["Toner"], ["7", "–"])


@pytest.mark.parametrize("top", range(140, 148))
def test_quantities_in_tight_rows_are_each_read_and_shown_if_no_table_takes_them(paper, top):
    paper.paint(300, 110, "7")
    for row in range(4):
        paper.fill(400, top + 30 * row, 403, top + 30 * row + 20)
    text = recognise_paper(paper, answer="1")
    assert len(text.strays) == len(text.unexplained) == 5


@pytest.mark.parametrize("specks", [0, 6])
def test_a_small_minus_is_kept_and_is_disputed_amid_dust(paper, specks):
    paper.fill(400, 149, 405, 151)
    for left in range(300, 300 + 40 * specks, 40):
        paper.fill(left, 190, left + 3, 193)
    ((word,),) = (line.words for line in recognise_paper(paper).strays)
    assert (word.text, evidence_of(word).is_disputed) == ("-", bool(specks))


def test_a_sign_that_cannot_be_read_is_kept_as_a_scrap(paper):
    paper.fill(400, 140, 412, 160)
    assert recognise_paper(paper).scraps == [Box(400, 140, 412, 160)]


def test_the_crumbs_of_a_sign_that_was_detected_but_not_read_are_scraps(paper):
    paper.fill(400, 140, 406, 146)
    paper.fill(700, 140, 706, 146)
    image = paper.image
    image = replace(image, lines=[*image.lines, Box(392, 132, 420, 164).quad])
    assert find_scraps(image.ink.only(image.ink.y > 100), image) == [Box(400, 140, 406, 146)]


def test_a_hairline_dash_on_a_slanting_scan_is_found(paper):
    paper.stroke((400, 150), (416, 151), width=1)
    assert [line.text for line in recognise_paper(paper).strays] == ["–"]


def test_a_short_hairline_dash_that_climbs_two_steps_is_found(paper):
    for step in range(3):
        paper.fill(400 + 2 * step, 150 + step, 402 + 2 * step, 151 + step)
    paper.fill(401, 151, 403, 152)
    paper.fill(403, 152, 405, 153)
    assert [line.text for line in recognise_paper(paper).strays] == ["-"]


def test_a_word_that_was_skipped_amid_its_line_is_put_back(paper):
    paper.write(100, 160, "sign   copy")
    paper.paint(180, 160, "a")
    assert texts(recognise_paper(paper, answer="a")) == ["sign a copy"]


def test_a_word_s_box_leaves_out_ink_that_was_not_read():
    paper = Paper(200, 40)
    paper.paint(8, 30, "sign a copy")
    places = [*range(4), 4.5, *range(7, 11)]
    characters = (
        Character(c, (16 + 16 * n) / 200, 1) for c, n in zip("sign copy", places, strict=True)
    )
    line = split_into_words(Reading(tuple(characters)), paper.pixels, Box(0, 0, 200, 40).quad)
    assert [word.box.holds(96, 20) for word in line.words] == [False, False]


def missed_line(paper):
    return paper.paint(100, 160, "nobody read this")


def smudged_half(paper):
    end = paper.write(100, 160, "Ref 4471")
    paper.fill(end + 3, 140, end + 26, 160)
    return Box(end + 3, 140, end + 26, 160)


def pen_entry_on_a_rule(paper):
    paper.fill(paper.write(100, 160, "Town") + 20, 162, 600, 164)
    xs = np.arange(260, 360)
    paper.stroke(*zip(xs, (150 + 13 * np.sin(xs / 4)).astype(int), strict=True))
    return Box(260, 137, 360, 160)


def lone_digit_by_hand(paper):
    paper.stroke((400, 300), (422, 298), (408, 332))
    return Box(400, 298, 422, 332)


@pytest.mark.parametrize(
    "draw", [missed_line, smudged_half, pen_entry_on_a_rule, lone_digit_by_hand]
)
def test_ink_that_no_word_explains_is_noted(paper, draw):
    drawn = draw(paper)
    (box,) = recognise_paper(paper).unexplained
    assert box.shared_area(drawn) > 0.6 * drawn.area


def test_specks_holes_and_rules_are_not_writing(paper):
    paper.fill(300, 200, 304, 204)
    paper.fill(20, 240, 50, 270)
    paper.fill(100, 400, 800, 403)
    assert recognise_paper(paper).unexplained == []


def test_a_line_is_read_again_on_both_sides_of_a_rule(paper):
    paper.lines.append(make_lone_line(word_read("70117222", Box(100, 134, 260, 166))))
    paper.paint(100, 160, "701")
    paper.paint(196, 160, "7222")
    paper.fill(170, 100, 172, 300)
    text = read_cells_apart(paper.text, [], paper.reader("7222"))
    assert texts(text) == ["7222 7222"]
    assert all(evidence_of(word).is_disputed for word in text.lines[1].words)


def test_a_line_stays_if_one_of_its_sides_cannot_be_read(paper):
    paper.lines.append(make_lone_line(word_read("70117222", Box(100, 134, 260, 166))))
    paper.paint(100, 160, "701")
    paper.paint(196, 160, "7222")
    paper.fill(170, 100, 172, 300)
    reader = paper.reader("7222")
    read = reader.read_upright
    reader.read_upright = lambda quads: [None, *read(quads[1:])]
    assert texts(read_cells_apart(paper.text, [], reader)) == ["70117222"]


def test_a_number_is_read_again_if_it_may_have_taken_a_sign_from_across_a_rule(paper):
    left, right = paper.paint(100, 160, "6764"), paper.paint(180, 160, "2728")
    paper.lines.append(make_line([word_read("6764-", left), word_read("2728", right)]))
    paper.fill(170, 100, 172, 300)
    assert texts(read_cells_apart(paper.text, [], paper.reader("6764"))) == ["6764 6764"]


def test_an_amount_is_not_cut_where_a_streak_runs_through_a_digit(paper):
    paper.lines.append(make_lone_line(word_read("451,06", paper.paint(100, 160, "451,06"))))
    paper.fill(171, 0, 173, 500)
    assert paper.image.rules.down
    assert texts(read_cells_apart(paper.text, [], paper.reader("6"))) == ["451,06"]


def test_a_date_is_not_cut_where_a_streak_runs_between_two_digits(paper):
    paper.lines.append(make_lone_line(word_read("05/11/2003", paper.paint(100, 160, "05/11/2003"))))
    paper.fill(100 + 7 * PITCH - 1, 0, 100 + 7 * PITCH + 1, 500)
    assert paper.image.rules.down
    assert texts(read_cells_apart(paper.text, [], paper.reader("003"))) == ["05/11/2003"]


def test_a_listed_word_is_not_cut_where_its_letter_passes_for_a_rule(paper):
    paper.lines.append(make_lone_line(word_read("SAINTE", paper.paint(100, 160, "SA NTE"))))
    paper.fill(139, 100, 141, 300)
    assert paper.image.rules.down
    assert texts(read_cells_apart(paper.text, [], paper.reader("NTE"))) == ["SAINTE"]


def test_a_speck_is_no_ideograph_on_a_latin_page(paper):
    paper.paint(600, 160, "7")
    reader = paper.reader()
    reader.read_upright = lambda quads: [
        make_lone_line(word_read("す", Box.around(q), 0.6)) for q in quads
    ]
    text = settle_leftovers(paper.text, reader)
    assert (text.strays, len(text.unexplained)) == ([], 1)


def test_what_a_rule_leaves_of_its_arrowhead_is_no_dash(paper):
    paper.fill(100, 200, 500, 202)
    paper.fill(486, 193, 500, 209)
    assert recognise_paper(paper).strays == []


def hidden(*texts):
    boxes = (Box(100 * n, 0, 100 * n + 90, 30) for n in range(len(texts)))
    words = (Word(text=t, quad=b.quad, confidence=1) for t, b in zip(texts, boxes, strict=True))
    return Line(words=tuple(words), quad=Box(0, 0, 100 * len(texts), 30).quad, confidence=1)


def test_hidden_text_agrees_differs_or_stands_in_but_never_overrules():
    read = make_line(
        [word_read(w.text, w.box) for w in hidden("Total", "23947", UNREAD, "due").words]
    )
    (line,) = consult_hidden_text([read], [hidden("Total", "23847", "счёт", "#~")])
    assert line.text == "Total 23947 счёт due"
    evidence = list(map(evidence_of, line.words))
    assert [each.is_confirmed for each in evidence] == [True, False, None, None]
    assert (evidence[1].rivals, evidence[2].is_disputed) == (("23847",), True)


@pytest.mark.parametrize(
    ("seen", "wanted", "is_suspect"),
    [
        ("on February S, 1998", "on February 5, 1998", True),
        ("le 1O mars 2026", "le 10 mars 2026", True),
        ("May I ask, Mr S", "May I ask, Mr S", False),
        ("二OO三年", "二〇〇三年", False),
        ("二O三年", "二〇三年", True),
        ("统一OA系统", "统一OA系统", False),
    ],
)
def test_look_alikes_in_dates(seen, wanted, is_suspect):
    characters = mend_days(restore_round_zeros([Character(c, n, 1) for n, c in enumerate(seen)]))
    assert (text_of(characters), any(c.is_suspect for c in characters)) == (wanted, is_suspect)

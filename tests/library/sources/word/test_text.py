"""What a Word file prints, and what it does not."""

import pytest

from tests.word_files import (
    automatic_in,
    blocks_of,
    cell,
    facts,
    field,
    pages_of,
    paragraph,
    run,
    side_of,
    style,
    table,
    tag,
    texts_of,
    word_file,
)


def control(*content, kind=""):
    return tag("sdt", tag("sdtPr", facts(alias="Title"), kind), tag("sdtContent", *content))


def form_box(**state):
    return field("FORMCHECKBOX", None, tag("ffData", tag("checkBox", facts(**state))))


def text_box(text):
    box = tag("txbxContent", paragraph(text))
    choices = tag("Choice", tag("drawing", box)), tag("Fallback", tag("pict", box))
    return run(tag("AlternateContent", *choices))


def note(kind, name, text):
    return tag(kind, paragraph(run(tag(f"{kind}Ref"), vertAlign="superscript"), text), id=name)


def reference(kind, name):
    return run(tag(f"{kind}Reference", id=name), vertAlign="superscript")


CHOICES = tag("ddList", facts(result=1), facts(listEntry="EUR"), facts(listEntry="GBP"))
DELETED = tag("del", run(tag("delText", "30")))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (["Pay", run("ab", b=1), "le now"], "Payable now"),
        (["in ", DELETED, tag("ins", run("90")), " days"], "in 90 days"),
        ([tag("moveFrom", run("a ")), "b", tag("moveTo", run(" a"))], "b a"),
        (["a", tag("ins", DELETED)], "a"),
        (["a", run(" secret", vanish=1), run(" b", vanish=0)], "a b"),
        ([run("Straße", caps=1), run(" ltd", smallCaps=1)], "STRAßE LTD"),
        (["in", run(tag("softHyphen")), "de\u00admnity"], "indemnity"),
        (["e", run(tag("noBreakHyphen")), "mail\u00a0x\u2011y"], "e-mail x-y"),
        (["a", run(tag("tab")), "b", run(tag("br")), "c"], "a b\nc"),
        (["20 m", run("2", vertAlign="superscript")], "20 m²"),
        ([tag("hyperlink", run("terms")), tag("smartTag", run(" apply"))], "terms apply"),
        (["a", run(tag("commentReference", id=1))], "a"),
        ([field('HYPERLINK "x"', "site"), field('XE "term"', None)], "site"),
        ([field(field("MERGEFIELD Sex", "f"), "Madam")], "Madam"),
        ([tag("fldSimple", run("1 May"), instr="DATE")], "1 May"),
        ([field("FORMDROPDOWN", None, tag("ffData", CHOICES))], "GBP"),
        ([field("MACROBUTTON NoMacro [Your name]", None)], "[Your name]"),
        ([control(run("Acme"))], "Acme"),
        ([control(run("x"), kind=tag("checkbox", facts(checked=1))), "Yes"], "☒Yes"),
        ([control(run("x"), kind=tag("checkbox", facts(checked=0)))], "☐"),
        ([form_box(default=1), form_box(default=1, checked=0), form_box(default=0)], "☒☐☐"),
        ([run(tag("sym", font="Wingdings", char=code)) for code in ("F0FE", "F06F")], "☒☐"),
        ([run(tag("sym", font="Wingdings 2", char="0052")), "同意"], "☒同意"),
        ([run(tag("sym", font="Symbol", char=code)) for code in ("F0A3", "D800", "1", "?")], "≤"),
        ([run(tag("ruby", tag("rt", run("jiǎ")), tag("rubyBase", run("甲"))))], "甲"),
    ],
)
def test_a_paragraph_reads_as_it_prints(tmp_path, content, text):
    assert texts_of(word_file(tmp_path, paragraph(*content))) == [text]


@pytest.mark.parametrize(
    "shape", [tag("rPr", tag("del")), tag("rPr", tag("vanish")), tag("framePr", dropCap="drop")]
)
def test_a_paragraph_may_run_on_into_the_next(tmp_path, shape):
    body = paragraph("T", shape=shape), paragraph("his"), paragraph("last", shape=shape)
    assert texts_of(word_file(tmp_path, *body)) == ["This", "last"]


def test_styles_hide_text_and_cancel_each_other(tmp_path):
    capitals = tag("rPr", tag("caps"))
    styles = (
        style("Loud", capitals, facts(basedOn="Loud"))
        + style("Strong", capitals, kind="character")
        + style("Note", tag("rPr", tag("vanish")))
    )
    loud = paragraph("a ", run("b", rStyle="Strong"), shape=facts(pStyle="Loud"))
    hidden = paragraph("drafting note", shape=facts(pStyle="Note"))
    assert texts_of(word_file(tmp_path, hidden, loud, styles=styles)) == ["A b"]


def test_a_field_that_is_never_closed_hides_no_later_paragraph(tmp_path):
    broken = paragraph("a", run(tag("fldChar", fldCharType="begin")), run(tag("instrText", "REF")))
    assert texts_of(word_file(tmp_path, broken, paragraph("b"))) == ["a", "b"]


def test_only_what_word_counts_is_automatic(tmp_path):
    content = (
        "(clause ", field(r"REF _Ref1 \r \h", "3.2"), ") page ", field("PAGEREF _Ref1", "7"),
        " costs ", field("REF Price", "500"), " in ", field("REF _Ref2", "30 days"), ", Table ",
        tag("fldSimple", run("4"), instr="SEQ Table"),
    )  # fmt: skip
    side = side_of(word_file(tmp_path, paragraph(*content)))
    assert pages_of(side)[0].text == "(clause 3.2) page 7 costs 500 in 30 days, Table 4"
    assert automatic_in(side) == ["3.2", "7", "4"]


def test_notes_and_text_boxes_are_captions(tmp_path):
    marks = reference("footnote", 9), " VAT", reference("endnote", 2), reference("footnote", 3)
    path = word_file(
        tmp_path,
        paragraph("Fees.", *marks, text_box("Urgent")),
        paragraph("End"),
        footnotes=note("footnote", 3, " Later") + note("footnote", 9, " Net"),
        endnotes=note("endnote", 2, " Tax") + note("endnote", 5, " Unused"),
    )
    side = side_of(path)
    assert blocks_of(side) == [
        ("paragraph", "Fees.¹ VATi²"),
        ("caption", "Urgent"),
        ("paragraph", "End"),
        ("caption", "i Tax"),
        ("caption", "¹ Net"),
        ("caption", "² Later"),
    ]
    assert automatic_in(side) == ["¹", "i²", "i", "¹", "²"]


def test_each_header_and_footer_that_prints_comes_once(tmp_path):
    layout = tag(
        "sectPr",
        tag("headerReference", type="default", id="header1"),
        tag("headerReference", type="first", id="header2"),
        tag("footerReference", type="default", id="footer1"),
    )
    path = word_file(
        tmp_path,
        paragraph("One", shape=layout),
        paragraph("Two"),
        layout,
        header1=table(["Lease", "Draft"]),
        header2=paragraph("Never shown"),
        footer1=paragraph("Page ", field("PAGE", None)),
    )
    first, second = pages_of(side_of(path))
    assert [(block.kind, block.text, block.is_kind_chosen) for block in first.blocks] == [
        ("header", "Lease\nDraft", True),
        ("paragraph", "One", False),
        ("footer", "Page 1", True),
    ]
    assert second.text == "Two"


@pytest.mark.parametrize("stale", [None, "7"])
def test_a_footer_counts_the_pages_as_they_are_set(stale, tmp_path):
    layout = tag("sectPr", tag("footerReference", type="default", id="footer1"))
    footer = paragraph("Page ", field("PAGE", stale), " of ", field("NUMPAGES", stale))
    last = paragraph("Two", shape=tag("pageBreakBefore"))
    path = word_file(tmp_path, paragraph("One"), last, layout, footer1=footer)
    first, _ = pages_of(side_of(path))
    assert first.blocks[-1].text == "Page 1 of 2"


def test_merged_nested_and_deleted_cells(tmp_path):
    grid = table(
        [cell("Tall", vMerge="restart"), cell("Wide", gridSpan=2)],
        [cell("unseen", vMerge="continue"), control(cell("b")), cell(table(["c", "d"]), "e")],
        [tag("trPr", tag("del")), "gone"],
        [tag("trPr", facts(gridBefore=1)), "f"],
    )
    (found,) = pages_of(side_of(word_file(tmp_path, grid)))[0].tables
    assert found.grid == [["Tall", "Wide", ""], ["", "b", "c d e"], ["", "f", ""]]
    assert [(cell.row_span, cell.column_span) for cell in found.cells[:2]] == [(2, 1), (1, 2)]

import re
from functools import partial

import pytest

import pagelift
from pagelift._problems import Code, Problem
from pagelift._wording import describe
from tests.pages import WORDS, scan, scanned_pdf


def test_read_gives_a_document(save):
    document = pagelift.read(str(save(scanned_pdf(scan(), scan(["Second page"])), "two.pdf")))
    assert document.source == "two.pdf"
    assert [page.number for page in document.pages] == [1, 2]
    assert document.text.split() == [*WORDS, "Second", "page"]


def test_a_failure_has_a_sentence_and_a_code(save):
    with pytest.raises(pagelift.PageliftError, match=r"^blank\.png is empty") as raised:
        pagelift.read(save(b"", "blank.png"))
    assert raised.value.code == "empty"


def test_missing_models_are_downloaded(hub, save):
    assert pagelift.read(save(scan())).text.split() == WORDS


@pytest.mark.parametrize("code", Code)
def test_every_problem_has_one_sentence(code):
    sentence = describe(Problem(code), "{scan}", partial(re.sub, r"\{(?!name)\w+\}", "x"))
    assert sentence.endswith(".")
    assert ". " not in sentence

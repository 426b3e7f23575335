import pymupdf
import pytest

import pagelift
from pagelift._core.batch.inputs import gather
from pagelift._core.errors import Code, Problem
from pagelift._core.exports.options import ExportOptions
from tests.pages import typed_pdf

IN_ORDER = ["One", "Two", "Three", "Four", "Five", "Six"]
AS_FED = ["One", "Three", "Five", "Six", "Four", "Two"]


def texts_in(path):
    return [page.get_text().strip() for page in pymupdf.open(path)]


@pytest.fixture
def interleave(runner, save):
    def interleave(texts, **options):
        paths = [save(typed_pdf(*texts), "stack.pdf")]
        batch_runner = runner("pdf", "txt", interleave=True, **options)
        ((_, result),) = batch_runner.run(gather(paths)[0], paths)
        return result

    return interleave


def test_each_back_follows_its_front_before_the_stack_is_split(interleave, tmp_path):
    assert interleave(AS_FED, split=4).state == "done"
    assert texts_in(tmp_path / "out" / "stack-1.pdf") == IN_ORDER[:4]
    assert (tmp_path / "out" / "stack-2.txt").read_text("utf-8").split() == IN_ORDER[4:]


def test_an_odd_count_is_refused_unless_the_spare_page_is_left_out(interleave, tmp_path):
    result = interleave(["Cover", *AS_FED])
    assert result.state == "failed"
    assert [remark.problem.code for remark in result.remarks] == [Code.ODD_PAGE_COUNT]
    assert not list((tmp_path / "out").iterdir())
    (remark,) = interleave(AS_FED, pages=((1, 3),)).remarks
    assert remark.problem == Problem(Code.ODD_PAGES_CHOSEN, {"count": "3", "total": "6"})
    interleave(["Cover", *AS_FED], pages=((2, 7),))
    assert texts_in(tmp_path / "out" / "stack.pdf") == IN_ORDER


def test_a_name_that_runs_from_a_front_onto_its_back_is_blacked_out(interleave, tmp_path):
    fed = ["Signed by Harriet", "Third page", "Fourth page", "Vane in Leeds"]
    interleave(fed, exporting=ExportOptions(redact=("Harriet Vane",)))
    text = (tmp_path / "out" / "stack.txt").read_text("utf-8")
    assert "Leeds" in text
    assert "Harriet" not in text
    assert "Vane" not in text


def test_from_python(home, save, tmp_path):
    with pagelift.Reader() as reader:
        document = reader.read(save(typed_pdf(*AS_FED)), interleave=True)
        with pytest.raises(pagelift.PageliftError, match="has 5 pages"):
            reader.read(save(typed_pdf(*AS_FED[1:])), interleave=True)
    assert document.text.split() == IN_ORDER
    assert texts_in(*document.export(tmp_path / "whole.pdf")) == IN_ORDER

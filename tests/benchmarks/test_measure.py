"""The measure's intervals, its comparisons, and what it shows of unseen documents."""

import json

import numpy as np
import pymupdf
import pytest

from tests.benchmarks.measure import report
from tests.benchmarks.measure.__main__ import main
from tests.benchmarks.measure.intervals import estimate
from tests.benchmarks.measure.runs import Record, Run
from tests.pages import typed_page


def records(measure, values):
    return [
        Record(str(number), f"page-{number}", "sample", {}, False, {measure: value})
        for number, value in enumerate(values)
    ]


def add_document(folder, name, content, **truth):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.pdf").write_bytes(content)
    (folder / f"{name}.truth.json").write_text(json.dumps(truth))


def measure(*arguments):
    main(list(map(str, arguments)))


def test_an_interval_spans_two_standard_errors_each_way_in_any_order():
    values = np.random.default_rng(1).normal(0.8, 0.1, 400)
    mean, low, high = estimate(values)
    assert (mean - low, high - mean) == pytest.approx((0.01, 0.01), abs=0.002)
    assert estimate(values[::-1]) == (mean, low, high)


def test_pairing_shows_a_gain_that_is_far_smaller_than_the_spread(capsys):
    before = np.linspace(0.2, 0.9, 30)
    now = before + np.array([0.01] * 28 + [0, -0.02])
    report.show_changes(records("order", [*now, 0.5]), records("order", before), [], 1)
    shown = " ".join(capsys.readouterr().out.split())
    assert "on the 30 of 31 documents" in shown
    assert "order +0.0087" in shown
    assert shown.endswith("28 better, 1 worse GAIN Changed most in sample: page-29 order -0.020")


def test_more_missed_words_are_a_loss(capsys):
    report.show_changes(records("missed", [0.2] * 5), records("missed", [0.1] * 5), [], 0)
    assert capsys.readouterr().out.endswith("0 better,   5 worse  LOSS\n")


@pytest.mark.usefixtures("home")
def test_passwords_and_fields_are_honoured_and_a_failure_is_counted(tmp_path, capsys):
    locked = typed_page(["Invoice number: 1742"]).parent.tobytes(
        encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="key"
    )
    folder = tmp_path / "sets"
    add_document(folder / "locked", "a", locked, password="key", fields={"number": "1742"})
    add_document(folder / "broken", "a", b"no scan", text="words")
    measure(folder, "--worst", 3, "--results", tmp_path / "results")
    shown = " ".join(capsys.readouterr().out.split())
    assert "sets/broken (1, 1 failed) word_f1 0.000" in shown
    assert "sets/locked (1) fields 1.000" in shown
    assert shown.endswith("Worst in sets: broken/a.pdf word_f1 0.000 failed")
    assert json.loads((tmp_path / "results/locked/a.json").read_bytes())["source"] == "a.pdf"


@pytest.mark.usefixtures("home")
def test_only_means_come_out_of_an_unseen_folder(tmp_path, capfd):
    folder, out, run = tmp_path / "unseen/letters", tmp_path / "out", tmp_path / "run.json"
    content = typed_page(["Dear reader"]).parent.tobytes()
    add_document(folder, "secret-1", content, text="Dear reader", kind="secret")
    add_document(folder, "secret-2", b"no scan", text="secret")
    (link := tmp_path / "link").symlink_to(folder)
    measure(link, "--save", run, "--worst", 5, "--results", out, "--keep", out)
    earlier = Run.load(run)
    for record in earlier.records:
        record.scores["word_f1"] = 0.25
    earlier.save(tmp_path / "earlier.json")
    measure("--show", run, "--against", tmp_path / "earlier.json", "--worst", 5)
    shown = "".join(capfd.readouterr())
    assert "word_f1    0.500" in shown
    assert "word_f1    +0.2500" in shown
    assert not any(word in shown + run.read_text() for word in ("secret", "better", ".pdf"))
    assert not out.exists()


def test_a_folder_that_is_no_checkout_is_refused(tmp_path):
    add_document(tmp_path, "a", b"", text="")
    with pytest.raises(SystemExit, match="cannot all be imported"):
        measure(tmp_path, "--checkout", tmp_path)

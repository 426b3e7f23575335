"""`-l`, `-j`, `-q` and `-v`."""

import os
import re

import pytest

from pagelift._core.language_codes import _TESSERACT_CODES
from pagelift._core.read_options import LANGUAGE_CODES
from pagelift_app.cli.arguments import parse
from pagelift_models import LANGUAGES
from tests.pages import WORDS, scan, scanned_pdf


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ("-l eng+deu", ("en", "de")),
        ("-l chi_sim+chi_tra,JA", ("zh", "ja")),
        ("-l fra -l rus --language fr", ("fr", "ru")),
        ("-l auto", ()),
    ],
)
@pytest.mark.parametrize("command", ["read a", "watch a -o b", "scan -o b", "compare a b"])
def test_languages_by_either_code(command, options, codes):
    assert parse(f"{command} {options}".split()).method.languages == codes


def test_every_language_has_tesseracts_code():
    assert set(_TESSERACT_CODES.values()) == set(LANGUAGE_CODES)
    for code, language in LANGUAGES.items():
        typed = language.file.name.removesuffix(".traineddata")
        assert parse(["models", "fetch", "language", typed]).codes == [code]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-l eng+klingon", "'klingon' is not known"),
        ("-j 0", "from 1 to 999"),
        ("-j 1 --workers 2", "each worker needs a core"),
        ("-j 1 --scheduler a", "cannot limit"),
        ("-q -v", "not allowed with"),
    ],
)
def test_wrong_usage(refusal, options, message):
    assert message in refusal(f"read a.pdf {options}")


def test_jobs_limits_the_threads_that_run_the_models(pagelift, save, tmp_path, monkeypatch):
    spy = f"""
import sys
def note(event, arguments):
    if event == "import" and arguments[0] == "pagelift_engine.service.requests":
        from pagelift_engine.runtimes.processor import count_usable_cores
        open({str(tmp_path / "cores")!r}, "w").write(str(count_usable_cores()))
sys.addaudithook(note)
"""
    monkeypatch.setenv(
        "PYTHONPATH", str(save(spy.encode(), "spy/sitecustomize.py").parent), os.pathsep
    )
    assert pagelift("read", save(scan()), "-j", "1").stdout.split() == WORDS
    assert (tmp_path / "cores").read_text() == "1"


def test_quiet_hides_only_what_is_harmless(empty_home, pagelift, save):
    save(scan(), "good.png")
    save(scan([]), "blank.png")
    loud = pagelift("read", "good.png", "-o", "out")
    assert ("built-in models" in loud.stderr, "1 of 1 file done" in loud.stderr) == (True, True)
    done = pagelift("read", "good.png", "blank.png", "gone.png", "-o", "out", "-q")
    first, second = done.stderr.splitlines()
    assert (done.returncode, first) == (1, "No text was found in blank.png.")
    assert second.startswith("gone.png was not found")


def test_a_result_named_as_for_ocrmypdf_gets_a_hint(pagelift, save):
    save(scan(), "in.png")
    done = pagelift("read", "in.png", "out.pdf")
    assert done.returncode == 1
    assert done.stderr.endswith("To save the result as out.pdf, put -o before that name.\n")


def test_verbose_gives_times_and_counts_but_no_text(pagelift, save):
    save(scanned_pdf(scan(), scan(["Secret"])), "a.pdf")
    done = pagelift("read", "a.pdf", "-v")
    assert done.stdout.split() == [*WORDS, "Secret"]
    assert re.sub(r"\d+\.\d s", "T", done.stderr).splitlines() == [
        f"a.pdf (page 1): T, cpu, {len(WORDS)} words, 0 doubtful",
        "a.pdf (page 2): T, cpu, 1 word, 0 doubtful",
        "a.pdf: done; 2 pages read in T, 0 doubtful words",
    ]

"""Every `sh` and `console` block runs as it stands, but for the commands that are listed here."""

import doctest
import re
import shlex
import shutil
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from pagelift._core.document.packed import pack
from pagelift._core.log import read_latest_lines
from pagelift._core.models import installed
from pagelift._core.sources.source_file import digest_of
from pagelift._core.storage.store import DocumentIdentity, PageRecord, Store
from pagelift_app.cli import arguments
from tests.engine.end_to_end.fixtures import install_into
from tests.engine.runtimes.test_devices import installed as trial_folder
from tests.manual.documents import make_scored_sets
from tests.manual.examples import ROOT, find_examples, split_commands
from tests.manual.terminal import Terminal

_FEW_TESTS = "tests/library/exports/test_continued_tables.py"
_PROGRAM = Path(sys.executable).with_name("pagelift").as_posix()  # in place of a frozen one
SHORTENED = {
    r"(python -m training\.specimens .*)": r"\1 --count 1 --fonts basic",
    r"(python -m tests\.benchmarks\.measure .*--specimens .*)": r"\1 --specimens 1 --fonts basic",
    r"(python installer/test\.py.*)": rf"\1 -n 0 -p no:cacheprovider {_FEW_TESTS}",
    r"(python installer/dev/smoke\.py)": rf"\1 {shlex.quote(_PROGRAM)}",
    r"(python tests/benchmarks/compare\.py .*) faster-paddle:\w+": r"\1",
}
"""What runs in place of a command that would take minutes, or install another program."""

RUN_BY_CI = {
    "installer/dev/lint.py": ".ci/run",
    "installer/build_browser.py": "installer/dev/check_browser.py",
}
"""Scripts that CI runs before the tests, each with its caller. Here they are only checked."""

CANNOT_RUN = (
    r"pagelift .*CANNExecutionProvider",  # needs Huawei's hardware
    r"python -m training\.(?!specimens )",  # needs torch or scikit-learn, and hours
    r"python -m pip install .*torch",  # a large download
    r"python installer/dev/fetch_fonts\.py",  # a large download
    r"python installer/build\.py",  # takes minutes, and installs PyInstaller
    r"python installer/dev/smoke_setup\.py",  # needs that build, and Windows
    r"\.ci/run",  # runs this test
)
"""The real program parses their arguments, or is imported if it takes none."""

_COMPARED = 0, 4, 5  # the statuses of a comparison that was made
_SCHEDULER = "tls://head:8786"


@pytest.mark.parametrize("example", find_examples("sh", "console"), ids=str)
def test_commands_run(example, desk, empty_home, request):
    terminal = Terminal(desk)
    for command in split_commands(example):
        print("$", command.text)
        text = _shorten(terminal.expand(command.text))
        if assignment := re.fullmatch(r"(?:export )?(\w+)=(\S*|\"[^\"]*\")", text):
            terminal.assign(assignment[1], assignment[2].strip('"'))
        elif script := next((script for script in RUN_BY_CI if script in text), None):
            assert script in (ROOT / RUN_BY_CI[script]).read_text("utf-8")
            _check_without_running(terminal, text)
        elif any(re.match(pattern, text) for pattern in CANNOT_RUN):
            _check_without_running(terminal, text)
        elif has_worked := _find_sign_of_work(shlex.split(text), desk):
            terminal.run_until(text, has_worked)
        else:
            _provide_for(text, terminal, empty_home, request.getfixturevalue)
            if _SCHEDULER in text:
                text = text.replace(_SCHEDULER, request.getfixturevalue("tls_cluster").address)
            _run(terminal, text, command.output)


def _shorten(text):
    for pattern, shorter in SHORTENED.items():
        text = re.sub(f"^{pattern}$", shorter, text)
    return text


def _run(terminal, text, shown):
    is_script = re.match(r"python \S+\.py", text)
    status, output = terminal.run_script("run", text) if is_script else terminal.run(text)
    assert status in (_COMPARED if text.startswith("pagelift compare") else [0]), output
    for target in _list_targets(shlex.split(text), terminal.folder):
        assert target.is_file() or _has_results(target), output
    if shown is not None:  # in which … stands for any text
        wanted, found = (text.replace("…", "...").strip() for text in (shown, output))
        assert doctest.OutputChecker().check_output(wanted, found, doctest.ELLIPSIS), output


def _check_without_running(terminal, text):
    program, *words = shlex.split(text)
    if program == "pagelift":
        assert arguments.parse(words).command == words[0]
    elif program != "python":
        assert (ROOT / program).is_file()
    else:
        if words[:2] == ["-m", "pip"]:
            status, output = terminal.run(f"{text} --help")
        else:
            status, output = terminal.run_script("parse" if words[1:] else "load", text)
        assert status == 0, output


def _find_sign_of_work(words, desk):
    """For a command that never ends, return a function that tells whether it has worked."""
    if words[:2] == ["python", "installer/run.py"]:
        words = ["pagelift", *words[2:]]
    if words[:2] == ["pagelift", "watch"]:
        (target,) = _list_targets(words, desk)
        return lambda: _has_results(target)
    if words[0] == "pagelift" and all((desk / word).exists() for word in words[1:]):
        return lambda: any("The window of version" in line for line in read_latest_lines(20))
    return None


def _list_targets(words, desk):
    pairs = pairwise(words)
    return [desk / name for flag, name in pairs if flag in ("-o", "--output") and name != "-"]


def _has_results(folder):
    return any(path.is_file() for path in folder.rglob("[!.]*"))


def _provide_for(text, terminal, home, fixture):
    """Set up what a user would have who types this. The test skips if that is not to be had."""
    if re.match(r"pagelift scan\b|.*smoke\.py", text):
        fixture("sane")
    if re.search(r"fetch language|(--language|-l) \S*\b(ar|bg|el|he|hi|ko|ru|th|uk|vi)\b", text):
        installed.take_from(fixture("language_files"))
    if re.match(r"pagelift .*end-to-end", text):
        install_into(home, fixture("downloaded_models"))
    if "OpenVINO" in text:
        shutil.rmtree(home / "cache")  # another build of onnxruntime makes its own graphs
        terminal.assign("PYTHONPATH", str(trial_folder("openvino")))
    if text.startswith("pagelift search"):
        _store(terminal.folder / "scan.pdf", fixture("read"))
    if "translate.py" in text:
        _copy_translated_files(terminal.folder)
    if " FOLDER " in text and not (terminal.folder / "FOLDER").exists():
        make_scored_sets(terminal.folder / "FOLDER")


def _copy_translated_files(folder):
    """Copy what the script reads and writes, so that the checkout stays as it is."""
    for part in ("installer", "app/pagelift_app", "resources/pagelift_resources/translations"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    (core := folder / "engine/pagelift/_core").mkdir(parents=True)
    shutil.copy(ROOT / "engine/pagelift/_core/error_messages.py", core)


def _store(path, read):
    with closing(Store()) as store:
        identity = DocumentIdentity(digest_of(path), path.name, path, 1)
        store.save(identity, [PageRecord(pack(read(path)))])

import shutil

import pytest

from pagelift._core.errors import Code, ProblemError
from pagelift._core.models import download, installed
from pagelift_models import PIPELINE

FILE = PIPELINE[0]


def failure_of(action, *arguments):
    with pytest.raises(ProblemError) as raised:
        action(*arguments)
    return raised.value.problem.code


def test_download_installs_every_file_and_reports_progress(hub):
    shares = []
    download.fetch(installed.missing(), shares.append)
    assert installed.missing() == []
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("then", [None, "no-resume"])
def test_a_broken_download_installs_nothing_and_is_resumed(hub, then):
    hub.hiccups = ["break", (403, "")]
    assert failure_of(download.fetch, [FILE]) == Code.DOWNLOAD_FAILED
    assert not installed.path_of(FILE).exists()
    hub.fault = then
    download.fetch([FILE])
    assert hub.offsets == [0, 500_000]
    assert installed.is_installed(FILE)


def test_a_bad_remainder_of_an_earlier_download_is_replaced(hub):
    installed.path_of(FILE).parent.mkdir(parents=True)
    installed.path_of(FILE).with_name(f"{FILE.name}.part").write_bytes(b"junk")
    download.fetch([FILE])
    assert installed.is_installed(FILE)


def test_wrong_content_is_discarded(hub):
    hub.fault = "tamper"
    assert failure_of(download.fetch, [FILE]) == Code.DOWNLOAD_CORRUPT
    assert list(installed.path_of(FILE).parent.iterdir()) == []


def test_offline_mode_makes_no_request(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert failure_of(download.fetch, [FILE]) == Code.DOWNLOAD_FORBIDDEN
    assert hub.offsets == []


def test_import_finds_files_by_content_and_keeps_those_it_found(home, empty_home, tmp_path):
    stick = tmp_path / "stick" / "downloads"
    stick.mkdir(parents=True)
    for number, file in enumerate(PIPELINE[1:]):
        shutil.copy(home / "models" / file.model / file.name, stick / f"inference ({number})")
    (stick / "impostor.onnx").write_bytes(bytes(FILE.size))
    assert failure_of(installed.import_from, stick.parent) == Code.MODELS_NOT_IN_FOLDER
    assert installed.missing() == [FILE]


def test_a_damaged_file_counts_as_missing(home, empty_home):
    installed.import_from(home)
    installed.path_of(FILE).write_bytes(bytes(FILE.size))
    assert installed.missing() == [FILE]


def test_files_inside_a_frozen_build_count_unless_damaged(home, empty_home, tmp_path, monkeypatch):
    bundled = shutil.copytree(home / "models", tmp_path / "bundled")
    monkeypatch.setattr(installed, "BUNDLED", bundled)
    assert installed.missing() == []
    assert len(installed.load(FILE)) == FILE.size
    (bundled / FILE.model / FILE.name).write_bytes(bytes(FILE.size))
    assert installed.missing() == [FILE]
    assert failure_of(installed.load, FILE) == Code.MODELS_MISSING

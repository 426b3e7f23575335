"""The real end-to-end model for any test. Import the fixtures into the folder's conftest."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from pagelift_models import END_TO_END

_KEPT_HOME = Path(sys.prefix, "end-to-end-download")
# Taken at import, before any fixture goes offline or points at a hub of its own.
_AS_STARTED = dict(os.environ)


@cache
def downloaded_models():
    """A `models` folder with the publisher's files, fetched once and kept between runs."""
    command = [sys.executable, "-m", "pagelift_app", "models", "fetch", "end-to-end"]
    environment = _AS_STARTED | {"PAGELIFT_HOME": str(_KEPT_HOME)}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)
    return _KEPT_HOME / "models"


def install_into(folder):
    for file in END_TO_END:
        source = downloaded_models() / file.model / file.name
        target = folder / "models" / file.model / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.hardlink_to(source)
        except OSError:
            shutil.copyfile(source, target)


@pytest.fixture
def end_to_end_home(home, tmp_path_factory, monkeypatch):
    """A home with both kinds of model, for engines started from here on.

    All tests share it, so the weights are converted once in a run.
    """
    folder = tmp_path_factory.getbasetemp() / "end-to-end-home"
    if not folder.exists():
        downloaded_models()
        shutil.copytree(home / "models", folder / "models")
        install_into(folder)
    monkeypatch.setenv("PAGELIFT_HOME", str(folder))
    return folder

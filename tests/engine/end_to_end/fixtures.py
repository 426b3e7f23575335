"""The real end-to-end model for any test. They run only with --end-to-end."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pagelift_models import END_TO_END

_KEPT_HOME = Path(sys.prefix, "end-to-end-download")
# Taken at import, before any fixture goes offline or points at a hub of its own.
_AS_STARTED = dict(os.environ)


@pytest.fixture(scope="session")
def downloaded_models(pytestconfig):
    """A `models` folder with the publisher's files, fetched once and kept between runs."""
    if not pytestconfig.getoption("end_to_end"):
        pytest.skip("needs the 522 MB model; ask for it with --end-to-end")
    command = [sys.executable, "-m", "pagelift_app", "models", "fetch", "end-to-end"]
    environment = _AS_STARTED | {"PAGELIFT_HOME": str(_KEPT_HOME)}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)
    return _KEPT_HOME / "models"


def install_into(folder, downloaded):
    for file in END_TO_END:
        source = downloaded / file.model / file.name
        target = folder / "models" / file.model / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.hardlink_to(source)
        except OSError:
            shutil.copyfile(source, target)


@pytest.fixture
def end_to_end_home(downloaded_models, home, tmp_path_factory, monkeypatch):
    """A home with both kinds of model, for engines started from here on.

    All tests share it, so the weights are converted once in a run.
    """
    folder = tmp_path_factory.getbasetemp() / "end-to-end-home"
    if not folder.exists():
        shutil.copytree(home / "models", folder / "models")
        install_into(folder, downloaded_models)
    monkeypatch.setenv("PAGELIFT_HOME", str(folder))
    return folder

import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pymupdf
import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

from pagelift._core.ipc.client import Client
from pagelift._core.ipc.protocol import PageRead, ReadPage
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.source_file import SourceFile
from tests.hub import Hub

pytest_plugins = ["tests.engine.end_to_end.fixtures", "tests.clusters", "tests.scanners"]
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--end-to-end",
        action="store_true",
        help="also test the end-to-end model, which is a download of 522 MB",
    )


@pytest.fixture(scope="session")
def model_files():
    """A folder with the real models, which installer/test.py provides."""
    folder = Path(os.environ.get("PAGELIFT_TEST_MODELS") or Path(sys.prefix, "trial-models"))
    if not folder.is_dir():
        pytest.exit("No models: run installer/test.py, or set PAGELIFT_TEST_MODELS to a folder.", 1)
    return folder


@pytest.fixture(scope="session")
def language_files():
    """A folder with the optional languages, which installer/test.py provides where it can."""
    folder = Path(os.environ.get("PAGELIFT_TEST_LANGUAGES") or Path(sys.prefix, "trial-languages"))
    if not folder.is_dir() and not os.environ.get("PAGELIFT_NEEDS_TOOLS"):
        pytest.skip("needs the optional languages")
    return folder


@pytest.fixture(scope="session", autouse=True)
def private_state(tmp_path_factory):
    """No test touches the user's own state or the network."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAGELIFT_HOME", str(folder))
        patch.setenv("HF_HUB_OFFLINE", "1")
        # No result may depend on this machine's GPU.
        patch.setenv("VK_DRIVER_FILES", str(folder / "no-driver.json"))
        yield folder


@pytest.fixture(scope="session")
def home(private_state, model_files):
    """The tests' data folder, with the models installed."""
    command = [sys.executable, "-m", "pagelift_app", "models", "import", model_files]
    subprocess.run(command, check=True, capture_output=True)
    return private_state


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGELIFT_HOME", str(tmp_path / "empty-home"))
    return tmp_path / "empty-home"


@pytest.fixture
def hub(home, empty_home, monkeypatch):
    """A first run, with a server of our own in the publisher's place."""
    with Hub(home / "models") as server:
        monkeypatch.delenv("HF_HUB_OFFLINE")
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture(scope="session")
def engine(home):
    with Client() as client:
        yield client


@pytest.fixture
def save(tmp_path):
    """Writes a picture, a PDF or bytes to a new file."""
    numbers = count(1)

    def save(content, name=None, **options):
        if isinstance(content, Path):
            return content
        content = content.parent if isinstance(content, pymupdf.Page) else content
        is_picture = isinstance(content, Image.Image)
        path = tmp_path / (name or f"page-{next(numbers)}.{'png' if is_picture else 'pdf'}")
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_picture:
            content.save(path, **options)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.tobytes(**options))
        return path

    return save


@pytest.fixture
def read(engine, save):
    """Has the real engine read one page."""

    def read(content, number=1, password=None, **options):
        file = SourceFile.at(save(content), password)
        return engine.submit(ReadPage(file, number, ReadOptions(**options))).result(PageRead).page

    return read

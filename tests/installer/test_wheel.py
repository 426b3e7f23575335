import os
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.usefixtures("home")


def test_the_wheel_alone_reads_its_sample(tmp_path, pytestconfig):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert (tmp_path / "site/pagelift_resources/manual/window.md").exists()
    script = (
        "import pagelift, pagelift_resources as r\n"
        "print(pagelift.__file__, r.ICONS.joinpath('open.svg').exists(), sep='\\n')\n"
        "print(pagelift.read(r.SAMPLE).pages[0].blocks[0].text)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, cwd=tmp_path, text=True
    )
    assert output.splitlines() == [
        str(tmp_path / "site/pagelift/__init__.py"),
        "True",
        "Welcome to Pagelift",
    ]

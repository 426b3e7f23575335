"""Build Pagelift for computers without Python or a network, and pack it for this system.

The application is dist/pagelift/pagelift. The build's tools and scraps stay in build/.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import environment
import packing
from environment import ROOT, say

BUILD = ROOT / "build"
_PYTHON = BUILD / "venv" / environment.PYTHON.relative_to(environment.VENV)
_PYINSTALLER = "pyinstaller==6.22.3"


def run(*arguments: str | Path, failure: str) -> None:
    variables = os.environ | {"PAGELIFT_HOME": str(BUILD / "home")}
    if subprocess.run([_PYTHON, *arguments], cwd=ROOT, env=variables).returncode:
        sys.exit(failure)


def set_up() -> None:
    """An environment of its own, so that nothing of the tests' is frozen by mistake."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "xcb"  # its libraries are copied into the application
        if not environment.install_qt_libraries():
            sys.exit(1)
        if not shutil.which("objdump") and not environment.apt_install(["binutils"]):
            sys.exit(
                "PyInstaller needs objdump. On Debian or Ubuntu: sudo apt-get install binutils"
            )
    if not _PYTHON.exists():
        environment.create_venv(BUILD / "venv")
    say(f"Installing Pagelift's packages and PyInstaller from PyPI into {BUILD / 'venv'}.")
    failure = "The packages could not be installed; pip says why above."
    run("-m", "pip", "install", "-q", "-c", "constraints.txt", ".", _PYINSTALLER, failure=failure)


def fetch_models(folder: Path | None) -> None:
    action = ["import", folder.absolute()] if folder else ["fetch"]
    remedy = "The models are missing. Give a folder that holds them with --models."
    run("-P", "-m", "pagelift_app", "models", *action, failure=remedy)


def freeze() -> None:
    run(packing.FROZEN / "prepare.py", BUILD, failure="The licences could not be gathered.")
    options = "--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD}"
    say("Freezing the application; this takes a few minutes.")
    run("-m", "PyInstaller", *options, packing.FROZEN / "pagelift.spec", failure="Freezing failed.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="instead of downloading them")
    parser.add_argument("--no-packages", action="store_true", help="stop at the application")
    chosen = parser.parse_args()
    set_up()
    fetch_models(chosen.models)
    freeze()
    for path in (packing.APPLICATION, *(() if chosen.no_packages else packing.pack())):
        say(f"{packing.size_of(path) / 1e6:6.0f} MB  {path}")

"""Gather the interface's texts into the .ts files, and compile those for the application.

Run it after changing a text, translate what is new (Qt Linguist does that), and run it again.
"""

import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import environment
from environment import ROOT

FOLDER = ROOT / "resources" / "pagelift_resources" / "translations"
_TOOLS = environment.PYTHON.parent


def update(catalogue: Path, tools: Path = _TOOLS) -> None:
    sources = [
        *sorted((ROOT / "app").rglob("*.py")),
        ROOT / "engine" / "pagelift/_core/error_messages.py",
    ]
    options = "-no-obsolete", "-locations", "none", "-silent"
    subprocess.run([tools / "pyside6-lupdate", *sources, *options, "-ts", catalogue], check=True)
    subprocess.run([tools / "pyside6-lrelease", "-silent", catalogue], check=True)


if __name__ == "__main__":
    environment.install_packages()
    for path in FOLDER.glob("*.ts"):
        update(path)
        if missing := path.read_text("utf-8").count('type="unfinished"'):
            sys.exit(f"{path.name} has {missing} texts to translate.")

"""Running Python on the packages of one checkout, whichever one is installed."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
_FOLDERS = {
    "pagelift_app": "app",
    "pagelift": "engine",
    "pagelift_engine": "engine",
    "pagelift_models": "models",
    "pagelift_resources": "resources",
}
_LOCATE = (
    "import importlib.util, sys\n"
    "for name in sys.argv[1:]: print(importlib.util.find_spec(name).origin)"
)


def python(checkout, *arguments, variables=None):
    """The finished process, with its output. Its children import from the checkout too."""
    folders = [*dict.fromkeys(checkout / folder for folder in _FOLDERS.values()), ROOT]
    path = os.pathsep.join(map(str, folders))
    return subprocess.run(
        [sys.executable, "-P", *arguments],
        env={**os.environ, **(variables or {}), "PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def check_imports(checkout):
    """Exit unless every package would come from the checkout, and not from the installed one."""
    origins = python(checkout, "-c", _LOCATE, *_FOLDERS).stdout.splitlines()
    wanted = [checkout / folder / name / "__init__.py" for name, folder in _FOLDERS.items()]
    if list(map(Path, origins)) != wanted:
        sys.exit(f"Pagelift's packages cannot all be imported from {checkout}.")

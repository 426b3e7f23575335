"""Digests of source and data, which tell when something that was kept has gone stale."""

import ast
import hashlib
import platform
import shutil
import sys
from functools import cache
from pathlib import Path

from tests.benchmarks.measure.checkouts import ROOT

LEXICON = ROOT / "resources/pagelift_resources/lexicon"
_IMPORT_ROOTS = [ROOT / name for name in ("engine", "models", "resources")]
_LENGTH = 16
_VERSIONS_KEPT = 2  # before and after a change


def fingerprint(paths, *others):
    """A digest of the files in or under `paths`, and of the `repr` of `others`."""
    digest = hashlib.sha256(repr(others).encode())
    files = {file for path in paths for file in (path, *path.rglob("*")) if file.is_file()}
    for file in sorted(file for file in files if "__pycache__" not in file.parts):
        content = file.read_bytes()
        digest.update(f"{file.name} {len(content)}".encode() + content)
    return digest.hexdigest()[:_LENGTH]


def libraries():
    """The versions of Python and of every installed package."""
    found = (path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    return [platform.python_version(), *sorted(found)]


def files_behind(modules):
    """The files of these modules, and of every module of the checkout that they import."""
    files, waiting = set(), list(modules)
    while waiting:
        if (file := file_of(waiting.pop())) and file not in files:
            files.add(file)
            waiting += imports_of(file)
    return files


@cache
def file_of(module):
    """None for a library's module, and for a name that is not a module."""
    places = (root.joinpath(*module.split(".")) for root in _IMPORT_ROOTS)
    files = (file for place in places for file in (place / "__init__.py", Path(f"{place}.py")))
    return next(filter(Path.is_file, files), None)


@cache
def imports_of(file):
    """The names of all that the file imports anywhere, and of the modules that hold them."""
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"A relative import in {file} cannot be followed."
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def versioned_folder(parent, name, version):
    """The folder for this fingerprint. Those that were used longest ago are deleted."""
    folder = parent / f"{name}-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "used").touch()
    marks = parent.glob(f"{name}-{'[0-9a-f]' * _LENGTH}/used")
    for mark in sorted(marks, key=_time_of)[:-_VERSIONS_KEPT]:
        shutil.rmtree(mark.parent, ignore_errors=True)
    return folder


def _time_of(mark):
    try:
        return mark.stat().st_mtime
    except FileNotFoundError:  # another engine has just deleted it
        return 0

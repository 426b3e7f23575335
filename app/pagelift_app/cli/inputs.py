"""Which files `read` takes, and what their outputs are called."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pagelift._formats import scans_in


@dataclass(frozen=True)
class Input:
    path: Path
    base: Path
    """Its outputs' path inside the output folder, without their ending."""


def gather(arguments: Sequence[Path]) -> tuple[list[Input], list[Path]]:
    """The inputs in order, each once, and the folders that hold none."""
    found: dict[str, tuple[Path, Path]] = {}
    barren = []
    for argument in arguments:
        if os.path.isdir(argument):  # noqa: PTH112 (Path.is_dir raises when access is denied)
            members = [(path, path.relative_to(argument)) for path in scans_in(argument)]
            barren += [] if members else [argument]
        else:
            members = [(argument, Path(argument.name))]
        for path, relative in members:
            found.setdefault(
                os.path.realpath(path), (path, relative if relative.name else Path("_"))
            )
    bases = _distinct_bases([relative for _, relative in found.values()])
    return [
        Input(path, base) for (path, _), base in zip(found.values(), bases, strict=True)
    ], barren


def _distinct_bases(relatives: Sequence[Path]) -> list[Path]:
    stems = Counter(_key(relative.with_suffix("")) for relative in relatives)
    taken: set[str] = set()
    bases = []
    for relative in relatives:
        stem = relative.with_suffix("")
        base = wanted = relative if stems[_key(stem)] > 1 else stem
        for number in count(2):
            if _key(base) not in taken:
                break
            base = wanted.with_name(f"{wanted.name}-{number}")
        taken.add(_key(base))
        bases.append(base)
    return bases


def _key(path: Path) -> str:
    """Names that differ only in case are one file on Windows and macOS."""
    return str(path).casefold()

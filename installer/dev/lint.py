"""Set everything up, then check style, types and the imports between packages."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import environment

_CHECKS = (
    ("-m", "ruff", "check", "."),
    ("-m", "ruff", "format", "--check", "."),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command as run; run()", "--no-cache"),
)

if __name__ == "__main__":
    environment.install_packages("lint", "test")
    statuses = [environment.python(*check, cwd=environment.ROOT) for check in _CHECKS]
    sys.exit(1 if any(statuses) else 0)

"""Install veraPDF, with which the tests check PDF/A. Without it they skip, or fail in CI."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import environment

_PREFIX = environment.VENV / "verapdf"

if __name__ == "__main__":
    environment.install_packages()
    if not (_PREFIX / "bin" / "verapdf").exists():
        environment.conda_install(_PREFIX, "verapdf")

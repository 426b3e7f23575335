"""Check that the pinned packages have wheels for every system and Python that the README names."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import environment

_SYSTEMS = "x86_64-manylinux_2_34", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"
_PYTHONS = [f"3.{minor}" for minor in range(11, environment.NEWEST_PYTHON[1] + 1)]


def has_wheels(system: str, version: str) -> bool:
    options = "-q", "-c", "constraints.txt", "--only-binary=:all:", f"--python={environment.PYTHON}"
    target = f"--python-platform={system}", f"--python-version={version}"
    done = subprocess.run(
        [environment.PYTHON, "-m", "uv", "pip", "compile", "pyproject.toml", *options, *target],
        cwd=environment.ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{environment.OLDEST_MACOS}.0"},
        stdout=subprocess.DEVNULL,
    )
    environment.say(f"{system}, Python {version}: {'no' if done.returncode else 'yes'}")
    return not done.returncode


if __name__ == "__main__":
    environment.install_packages()
    environment.python("-m", "pip", "install", "-q", "uv")
    verdicts = [has_wheels(*target) for target in product(_SYSTEMS, _PYTHONS)]
    sys.exit(0 if all(verdicts) else 1)

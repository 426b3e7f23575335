"""Build the single HTML file, lint and type-check it, and test it in Chromium.

Arguments go to Playwright. CHROMIUM may name the browser's program.
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import build_browser
import environment
import trial_models

_MOST_BYTES = 45e6

if __name__ == "__main__":
    programs = {os.environ.get("CHROMIUM", "chromium"): "chromium", "qpdf": "qpdf"}
    lacking = [package for program, package in programs.items() if not shutil.which(program)]
    if lacking and not environment.apt_install([*lacking, "fonts-dejavu-core"]):
        sys.exit(f"The tests need these programs: {', '.join(lacking)}")
    os.environ.setdefault("CHROMIUM", shutil.which("chromium") or "")
    environment.install_packages()
    trial_models.unpack()
    script = environment.ROOT / "installer/build_browser.py"
    if status := environment.python(script, "--models", trial_models.FOLDER):
        sys.exit(status)
    if build_browser.RESULT.stat().st_size > _MOST_BYTES:
        sys.exit(f"The file has grown beyond {_MOST_BYTES / 1e6:.0f} MB.")
    npm = build_browser.npm
    sys.exit(npm("run", "--silent", "check") or npm("test", "--silent", "--", *sys.argv[1:]))

"""Try a frozen Pagelift as a new computer would: no environment, no state, no network.

    python3 installer/dev/smoke.py [PROGRAM]

On Linux it needs a display, such as xvfb-run's. The network is cut where `unshare` may do that.
"""

import contextlib
import ctypes.util
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from environment import ROOT, say

_SAMPLE = ROOT / "resources" / "pagelift_resources" / "sample.pdf"
_FORMATS = ("txt", "md", "json", "xlsx", "docx", "pdf", "hocr")
_SYSTEM_VARIABLES = (
    "DISPLAY",
    "XAUTHORITY",
    "QT_QPA_PLATFORM",
    "SANE_CONFIG_DIR",
    "SYSTEMROOT",
    "TEMP",
    "USERPROFILE",
    "WINEDLLOVERRIDES",
)
_TIMEOUT_SECONDS = 120


def cut_off_network(program: str) -> list[str]:
    prefix = ["unshare", "--map-root-user", "--net"]
    with contextlib.suppress(OSError):
        if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
            return [*prefix, program]
    say("The network cannot be cut here; downloads are forbidden instead.")
    return [program]


def try_command_line(command: list[str], variables: dict[str, str], folder: Path) -> None:
    formats = [f"-f{kind}" for kind in _FORMATS]
    subprocess.run([*command, "read", _SAMPLE, "-o", folder, *formats], env=variables, check=True)
    text = (folder / "sample.txt").read_text("utf-8")
    if "Welcome to Pagelift" not in text or "00417\tCopy paper" not in text:
        sys.exit(f"The sample was misread:\n{text}")
    subprocess.run([*command, "doctor"], env=variables, check=True)


def try_scanner(command: list[str], variables: dict[str, str], folder: Path) -> None:
    """Scan with SANE's test scanner on Linux. Elsewhere, the drivers must at least load."""
    if sys.platform == "linux" and ctypes.util.find_library("sane"):
        options = "--scanner", "test:0", "--source", "glass", "--dpi", "50"
        subprocess.run([*command, "scan", "-o", folder, *options], env=variables, check=True)
        return
    done = subprocess.run([*command, "scan", "--list"], env=variables, stderr=subprocess.PIPE)
    if done.returncode and not re.search(rb"WIA 0x|needs SANE", done.stderr):  # as under Wine
        sys.exit(f"The scanner's process failed:\n{done.stderr.decode()}")


def try_window(command: list[str], variables: dict[str, str], store: Path) -> None:
    """Wait for a page in the store, which shows that the window, renderer and engine all ran."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    if sys.platform == "win32":  # the one without a console, which the Start menu opens
        command = [str(Path(command[-1]).with_stem("pageliftw"))]
    with subprocess.Popen([*command, _SAMPLE], env=variables) as window:
        try:
            while not _has_a_page(store):
                if window.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The window did not read the sample.")
                time.sleep(0.2)
        finally:
            window.terminate()


def _has_a_page(store: Path) -> bool:
    address = f"{store.as_uri()}?mode=ro"
    with contextlib.suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
        return bool(db.execute("SELECT 1 FROM pages").fetchall())
    return False


if __name__ == "__main__":
    frozen = cut_off_network(sys.argv[1] if sys.argv[1:] else str(ROOT / "dist/pagelift/pagelift"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        bare = {name: os.environ[name] for name in _SYSTEM_VARIABLES if name in os.environ}
        bare |= {"PAGELIFT_HOME": home, "HF_HUB_OFFLINE": "1"}
        try_window(frozen, bare, Path(home, "documents.sqlite"))
        try_command_line(frozen, bare, Path(home, "results"))
        try_scanner(frozen, bare, Path(home, "scans"))
    say("The window and the command line both read the sample.")

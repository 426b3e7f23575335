"""A terminal into which the manual's commands are typed."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

import psutil
import pytest

from tests.faults import wait_for
from tests.manual.examples import ROOT

# On Windows, `bash` may be the door to WSL; Git's own is also called `sh`.
_SHELL = shutil.which("sh" if sys.platform == "win32" else "bash")
_PYTHON = re.compile(r"^(xvfb-run )?(python3?|py|\.venv/bin/python)(?= )")
_RUN_SCRIPT = Path(__file__).with_name("run_script.py")


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self._variables = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONUTF8": "1",
        }

    def expand(self, text):
        """Fill in the variables, and call this environment's Python and pip by one name each."""
        text = Template(text).safe_substitute(os.environ | self._variables)
        return re.sub(r"^(\.venv/bin/)?pip ", "python -m pip ", _PYTHON.sub("python", text))

    def assign(self, name, value):
        self._variables[name] = value

    def run(self, text):
        """Return the exit status, and both outputs as a user sees them."""
        return self._finish(self._start(_in_shell(text)))

    def run_script(self, mode, text):
        """Do likewise for `python SCRIPT` or `python -m MODULE`; see run_script.py."""
        return self._finish(self._start(self._as_script(mode, text)))

    def run_until(self, text, has_worked):
        """Start a command that never ends, and stop it once it has been seen to work."""
        is_script = text.startswith("python ")
        process = self._start(self._as_script("run", text) if is_script else _in_shell(text))
        try:
            wait_for(lambda: has_worked() or process.poll() is not None)
            has_ended = process.poll() is not None
        finally:
            _stop(process)
        _, output = self._finish(process)
        assert not has_ended, output

    def _as_script(self, mode, text):
        _, script, *arguments = shlex.split(text)
        checkout = self.folder if (self.folder / script).exists() else ROOT
        target = arguments.pop(0) if script == "-m" else str(checkout / script)
        return [sys.executable, _RUN_SCRIPT, mode, target, *arguments]

    def _start(self, arguments):
        variables = os.environ | self._variables
        paths = filter(None, (variables.get("PYTHONPATH"), str(ROOT)))
        return subprocess.Popen(
            arguments,
            cwd=self.folder,
            env=variables | {"PYTHONPATH": os.pathsep.join(paths)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def _finish(self, process):
        try:
            output, _ = process.communicate()
        finally:  # the test may have run out of time
            _stop(process)
        assert "Traceback" not in output, output
        return process.returncode, output


def _in_shell(text):
    if not _SHELL:
        pytest.skip("needs a POSIX shell")
    return [_SHELL, "-o", "pipefail", "-c", text]


def _stop(process):
    if process.poll() is not None:
        return
    parent = psutil.Process(process.pid)
    for member in [parent, *parent.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            member.terminate()

import subprocess
import sys

import pytest


@pytest.fixture
def pagelift(tmp_path, home):
    """Runs the real program in the test's folder, and checks that it shows no traceback."""

    def run(*arguments):
        command = [sys.executable, "-m", "pagelift_app", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr
        return done

    return run

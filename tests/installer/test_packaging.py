import platform
import runpy
import sys
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "installer"


@pytest.mark.parametrize(
    ("python", "macos", "machine", "advice"),
    [
        ((3, 15), "", "", "3.11 to 3.14"),
        ((3, 14), "14.7", "arm64", "macOS 15"),
        ((3, 11), "15.1", "x86_64", "Apple silicon"),
        ((3, 14), "26.0", "arm64", None),
    ],
)
def test_a_system_without_wheels_is_told_so(monkeypatch, python, macos, machine, advice):
    obstacle = runpy.run_path(str(INSTALLER / "environment.py"))["obstacle"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", python)
        patch.setattr(platform, "mac_ver", lambda: (macos, (), machine))
        reason = obstacle()
    assert advice in reason if advice else reason is None


def test_a_build_carries_the_lgpl_and_the_gpl_that_it_rests_on(tmp_path):
    runpy.run_path(str(INSTALLER / "frozen" / "prepare.py"))["gather_licences"](tmp_path)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in (tmp_path / "LGPL-3.0.txt").read_text("utf-8")
    assert "Version 3" in (tmp_path / "GPL-3.0.txt").read_text("utf-8")
    assert list(tmp_path.glob("pillow_heif-*/*bundled*"))

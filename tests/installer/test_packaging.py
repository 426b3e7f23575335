import ast
import platform
import re
import runpy
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

import pytest

from pagelift_resources import NOTICES
from tests.pages import encoded, scan, typed_page

ROOT = Path(__file__).parents[2]
INSTALLER = ROOT / "installer"
DECODE_WITHOUT_MODULES = """
import sys
from pathlib import Path

sys.modules.update(dict.fromkeys(sys.argv[2:]))
from pagelift._core.sources.pdf import PdfSource
from pagelift._core.sources.picture import PictureSource

for path in Path(sys.argv[1]).iterdir():
    print(path.name)
    (PdfSource(path, None) if path.name == "PDF" else PictureSource(path)).scan(1)
"""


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


def from_the_recipe(name):
    """The value of a constant in PyInstaller's recipe, which only PyInstaller can run whole."""
    recipe = (INSTALLER / "frozen" / "pagelift.spec").read_text("utf-8")
    assignments = (node for node in ast.parse(recipe).body if isinstance(node, ast.Assign))
    (value,) = (node.value for node in assignments if node.targets[0].id == name)
    return eval(ast.unparse(value), {"re": re})


def documented_picture_formats():
    manual = (ROOT / "docs" / "inputs.md").read_text("utf-8")
    listed = re.search(r"## Pictures\s+(.*?), in any colour", manual, re.DOTALL)[1]
    return re.split(r", | and ", re.sub(r" \(.*?\)", "", listed))


def test_every_documented_format_decodes_without_the_modules_that_a_build_omits(save, tmp_path):
    heic = (ROOT / "tests" / "engine" / "service" / "scan.heic").read_bytes()
    save(typed_page(), "PDF")
    for kind in documented_picture_formats():
        save(heic if kind == "HEIC" else encoded(scan(), kind.replace(" ", "")), kind)
    omitted = from_the_recipe("UNUSED_MODULES")
    command = [sys.executable, "-c", DECODE_WITHOUT_MODULES, tmp_path, *omitted]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout.splitlines()[-1:]} failed:\n{done.stderr}"
    assert {"PDF", "PNG", "AVIF", "JPEG 2000"} < set(done.stdout.splitlines())


@pytest.mark.skipif(sys.platform != "linux", reason="other wheels link their codecs statically")
@pytest.mark.parametrize("package", ["pillow", "pillow-heif", "opencv-python-headless"])
def test_the_notices_name_the_libraries_that_a_wheel_carries(package):
    parts_of = {"ffmpeg": "av(codec|format|util)|sw.*", "little cms": "lcms2", "zstandard": "zstd"}
    parts_of |= {"openjpeg": "openjp2", "brotli": "brotli.*", "libwebp": "webp.*"}
    parts_of |= {"libpng": "png16", "openblas": "openblasp"}
    carried = [file.name for file in files(package) if file.parts[0].endswith(".libs")]
    names = {re.match("lib([^-.]+)", name)[1].lower() for name in carried}
    wholes = {next((k for k, v in parts_of.items() if re.fullmatch(v, n)), n) for n in names}
    assert wholes
    assert {name for name in wholes if name not in NOTICES.read_text("utf-8").lower()} == set()


def test_a_build_omits_no_library_of_the_picture_decoders():
    omitted = from_the_recipe("UNUSED_FILES")
    shipped = [file for package in ("pillow", "pillow-heif") for file in files(package)]
    assert [file for file in shipped if file.suffix != ".pyi" and omitted.search(str(file))] == []

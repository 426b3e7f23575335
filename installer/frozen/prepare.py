"""Run inside the build's own environment: draws the icon and gathers the licence texts."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pagelift_resources import ICONS, NOTICES

_LEGAL = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_BUILD_TOOLS = re.compile(r"pip$|setuptools|altgraph|pyinstaller.hooks")


def draw_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "pagelift.svg")).render(painter)
    image.save(str(path))
    Image.open(path).save(path.with_suffix(".ico"))


def gather_licences(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    texts = {Path("README.txt"): NOTICES}
    # The wheels of Qt and libheif lack the texts that their licences oblige us to pass on.
    texts |= {Path(path.name): path for path in Path(__file__).with_name("licences").iterdir()}
    texts[Path("AGPL-3.0.txt")] = Path(__file__).parents[2] / "LICENSE"
    python = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    texts |= {Path("Python", path.name): path for path in python if path.exists()}
    for package in distributions():
        for file in package.files or () if not _BUILD_TOOLS.match(package.name) else ():
            if _LEGAL.search(str(file)) and file.suffix not in (".py", ".pyc"):
                flat = "-".join(file.parts[1:]) or file.name
                texts[Path(f"{package.name}-{package.version}", flat)] = Path(str(file.locate()))
    for name, source in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


if __name__ == "__main__":
    draw_icon(Path(sys.argv[1], "icon.png"))
    gather_licences(Path(sys.argv[1], "licences"))

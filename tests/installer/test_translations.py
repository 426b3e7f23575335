import runpy
import shutil
import string
import sys
from pathlib import Path
from xml.etree import ElementTree

import PySide6
import pytest

from pagelift_resources import TRANSLATIONS

catalogues = pytest.mark.parametrize(
    "catalogue", list(TRANSLATIONS.glob("*.ts")), ids=lambda p: p.stem
)


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@catalogues
def test_the_catalogue_and_its_compiled_form_are_up_to_date(
    catalogue, tmp_path, pytestconfig, monkeypatch
):
    if f"pyside6-essentials=={PySide6.__version__}" not in (
        pytestconfig.rootpath / "constraints.txt"
    ).read_text("utf-8"):
        pytest.skip("the catalogue is written by the pinned Qt's tools")
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "installer" / "dev")
    update = runpy.run_module("translate")["update"]
    update(fresh := Path(shutil.copy(catalogue, tmp_path)), Path(sys.executable).parent)
    assert fresh.read_text("utf-8") == catalogue.read_text("utf-8"), (
        "run installer/dev/translate.py"
    )
    assert fresh.with_suffix(".qm").read_bytes() == catalogue.with_suffix(".qm").read_bytes()


@catalogues
def test_every_text_is_translated_with_its_fields(catalogue):
    for message in ElementTree.parse(catalogue).iter("message"):
        source, translation = message.findtext("source"), message.findtext("translation")
        assert translation, source
        assert fields(translation) == fields(source)

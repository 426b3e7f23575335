"""Which recogniser reads each optional language."""

from functools import cache
from pathlib import Path
from typing import Protocol

from pagelift._core.errors import ProblemError
from pagelift._core.models import installed
from pagelift._core.sources.source import Pixels
from pagelift_engine.pipeline.reading import Reading
from pagelift_models import LANGUAGES

LEFTWARDS = ("Arabic", "Hebrew")
_verified: set[Path] = set()


class ScriptRecogniser(Protocol):
    """`recognition.Recogniser` is one too, so a CTC model for a script would need no adapter."""

    def read(self, strip: Pixels) -> Reading:
        """Its characters run from left to right and look as they are printed."""


def recogniser_for(language: str, *, spelling: bool) -> ScriptRecogniser | None:
    """None if the language is not installed. It may be by the next page."""
    file = LANGUAGES[language].file
    path = next((path for path in installed.places_of(file) if path in _verified), None)
    try:
        path = path if path and path.exists() else installed.verified_path(file, lambda: None)
    except ProblemError:
        return None
    _verified.add(path)
    return _loaded(path, LANGUAGES[language].script in LEFTWARDS, spelling)


@cache
def _loaded(model: Path, is_leftwards: bool, spelling: bool) -> ScriptRecogniser:
    from pagelift_engine.pipeline.scripts.tesseract import TesseractRecogniser

    return TesseractRecogniser(model, is_leftwards=is_leftwards, spelling=spelling)

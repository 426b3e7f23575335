"""Making the engine's slow stages remember their results.

Recognition is kept whole, which serves a change to layout or to the repairs from ink. Each call
of a model is kept too, which serves a change within recognition. A result is found by its inputs,
in a folder that is named after all else that it depends on.
"""

from dataclasses import fields
from functools import partial
from pathlib import Path

from pagelift._core.home import home
from pagelift._core.models import installed
from pagelift._core.sources.source import Scan
from pagelift_engine.layout.model import LayoutModel
from pagelift_engine.pipeline import read_page
from pagelift_engine.pipeline.detection import Detector
from pagelift_engine.pipeline.recognition import Recogniser
from pagelift_engine.pipeline.scripts.recognisers import recogniser_for
from pagelift_engine.pipeline.scripts.tesseract import TesseractRecogniser
from pagelift_engine.pipeline.thread_pool import thread_pool
from pagelift_engine.runtimes.processor import this_processor
from pagelift_models import LANGUAGES
from tests.benchmarks.measure import fingerprints
from tests.benchmarks.measure.checkouts import ROOT
from tests.benchmarks.measure.kept.memo import Memo

_MODELS = ROOT / "models/pagelift_models"
_RUNTIME = ("pagelift_engine.runtimes.cpu", "pagelift_engine.selection.precision")
_MODEL_CALLERS = (
    "pagelift_engine.pipeline.models",
    LayoutModel.__module__,
    TesseractRecogniser.__module__,
)
# read_page imports these for what follows recognition.
_AFTER_RECOGNITION = tuple(
    f"pagelift_engine.{name}" for name in ("ink.account", "ink.placing", "layout", "styles")
)


def recognition_files():
    """The source that `PipelineReader.recognise_scan` can run."""
    entry = fingerprints.file_of(read_page.__name__)
    imports = [m for m in fingerprints.imports_of(entry) if not m.startswith(_AFTER_RECOGNITION)]
    return {entry, *fingerprints.files_behind([*imports, *_RUNTIME])}


def keep_models(store, options):
    files = fingerprints.files_behind([*_MODEL_CALLERS, *_RUNTIME])
    memo = _memo(store, "models", files)
    detect, read_spans = Detector.detect, Recogniser.read_spans
    read_script, groups = TesseractRecogniser.read, LayoutModel.groups

    def kept_detect(self, pixels, scale, report):
        inputs = "detect", options, pixels, scale
        return memo.result(inputs, partial(detect, self, pixels, scale, report))

    def kept_read_spans(self, strip, spans):
        spans = list(spans)
        inputs = "read", options, len(self._classes), self._stretch, strip, spans
        return iter(memo.result(inputs, lambda: list(read_spans(self, strip, spans))))

    def kept_read_script(self, strip):
        inputs = "script", self._model.name, self._is_leftwards, self._variables, strip
        return memo.result(inputs, partial(read_script, self, strip))

    def kept_groups(self, page, picture):
        inputs = "layout", tuple(page.rect), page.read_contents(), picture
        return memo.result(inputs, partial(groups, self, page, picture))

    Detector.detect, Recogniser.read_spans = kept_detect, kept_read_spans
    TesseractRecogniser.read, LayoutModel.groups = kept_read_script, kept_groups


def keep_recognition(store, options):
    models = sorted(f"{path.parent.name}/{path.name}" for path in installed.folder().glob("*/*"))
    words = fingerprints.fingerprint([fingerprints.LEXICON, home() / "words.txt"])
    memo = _memo(store, "recognition", recognition_files(), models, words)
    recognise_scan = read_page.PipelineReader.recognise_scan

    def kept_recognise_scan(self, scan, read_options, report):
        inputs = options, read_options, *(getattr(scan, field.name) for field in fields(Scan))
        compute = partial(recognise_scan, self, scan, read_options, report)
        return memo.result(inputs, compute, _Links(self, scan))

    read_page.PipelineReader.recognise_scan = kept_recognise_scan
    # Starting on the next page would detect lines that are kept already.
    read_page.PipelineReader.begin = lambda _reader, scan, *_: scan


def _memo(store, name, files, *others):
    processor = this_processor()
    machine = processor.name, processor.features, fingerprints.libraries()
    version = fingerprints.fingerprint([*files, _MODELS, Path(__file__).parent], machine, *others)
    return Memo(fingerprints.versioned_folder(store, name, version))


class _Links:
    """What a recognised scan refers to, but is too large or cannot be stored."""

    def __init__(self, reader, scan):
        pool = thread_pool(reader._runtime.threads)
        self._objects = {
            "scan": scan,
            "pixels": scan.pixels,
            "models": reader._cascade,
            "pool": pool,
        }
        self._names = {id(value): name for name, value in self._objects.items()}
        self._spelling = reader._method.spelling

    def name_of(self, value):
        if isinstance(value, TesseractRecogniser):
            return next(
                code for code in LANGUAGES if LANGUAGES[code].file.name == value._model.name
            )
        return self._names.get(id(value))

    def object_named(self, name):
        if name in LANGUAGES:
            return recogniser_for(name, spelling=self._spelling)
        return self._objects[name]

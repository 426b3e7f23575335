"""The pipeline's entry: detect the lines, set the page upright, recognise them, lay them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from threading import Event

from pagelift._core.document.geometry import Box, Quad, shift
from pagelift._core.document.page import Block, Line, Page, PageWarning
from pagelift._core.document.signs import UNREAD
from pagelift._core.edits.lines import moved
from pagelift._core.errors import Code, ProblemError
from pagelift._core.progress import Report, stage
from pagelift._core.read_options import Method, ReadOptions
from pagelift._core.sources.source import Pixels, Scan
from pagelift_engine.imaging.pixels import grey
from pagelift_engine.ink.account import Account
from pagelift_engine.ink.blobs import Ink, find_ink
from pagelift_engine.ink.cleaning import cleaned
from pagelift_engine.ink.overprint import Overprint
from pagelift_engine.ink.placing import alone, sign
from pagelift_engine.layout.right_to_left import (
    as_printed,
    in_either_direction,
    plain_in_either_direction,
)
from pagelift_engine.layout.tables.finder import has_stray_amounts
from pagelift_engine.pipeline import glyphs, legibility, sideways, text_layer_check
from pagelift_engine.pipeline.deskew import Deskew, find_deskew
from pagelift_engine.pipeline.detection import fitted_scale
from pagelift_engine.pipeline.lexicon.hyphens import with_hyphens_decided
from pagelift_engine.pipeline.lexicon.languages import languages_of
from pagelift_engine.pipeline.line_recognition import LineRecogniser
from pagelift_engine.pipeline.models import PRESETS, cascade_for, detector_for
from pagelift_engine.pipeline.orientation import quarter_turns
from pagelift_engine.pipeline.overlaps import without_echoes
from pagelift_engine.pipeline.photos.flatten import Flattening, find_flattening
from pagelift_engine.pipeline.scripts import by_letters
from pagelift_engine.pipeline.scripts.page import OtherScripts
from pagelift_engine.pipeline.thread_pool import thread_pool
from pagelift_engine.runtimes.interface import Runtime
from pagelift_engine.styles.finder import with_styles

LINES_READ = 0.75
"""The progress from which a page keeps only one core busy."""
_MOST_PIXELS_IN_COLOUR = 9e6
_TYPED_ON_A_SCAN = 0.2  # of the letters on a page; so few are a stamp or a watermark
_OVERPRINT_SIZE = 320  # px at which a stamp is detected; its letters are large
_SURE = 0.9
_ROOM = 0.09  # of a line's height, which recognition adds around it
_COVERED_BY_LAYER = 0.85  # of a detected line's length; with more, it is not recognised


@dataclass(frozen=True)
class Detection:
    """What is on a scan, in the scan's own pixels."""

    source: LineRecogniser
    layer: list[Line]
    """The lines of a PDF's own text that can be trusted."""
    ink: Ink
    overprints: list[Overprint]
    """The stamps and watermarks that `source` and `ink` are without."""
    scale: float | None
    """At which to detect. None when the text layer accounts for all that looks like print."""
    quads: list[Quad]
    """The lines that are left to recognise, unsorted."""


@dataclass(frozen=True, kw_only=True)
class DetectedScan(Scan):
    detection: Detection
    made_for: tuple[Runtime, ReadOptions]


@dataclass(frozen=True)
class Recognition:
    """A page's unsorted lines, in pixels of the upright page."""

    layer: list[Line]
    added: list[Line]
    """What was recognised beyond the text layer, with its doubts marked."""
    warnings: tuple[PageWarning, ...]

    @property
    def lines(self) -> list[Line]:
        return [*self.layer, *self.added]


class UprightPage:
    def __init__(self, source: LineRecogniser, deskew: Deskew) -> None:
        self._source, self.deskew = source, deskew

    @cached_property
    def recogniser(self) -> LineRecogniser:
        """Made late: warping is slow, and lines that are only slightly askew do without it."""
        pixels, deskew = self._source.pixels, self.deskew
        is_huge = pixels.shape[0] * pixels.shape[1] > _MOST_PIXELS_IN_COLOUR
        if is_huge and deskew.is_warped and deskew.is_slight:
            pixels = grey(pixels)  # only layout will look at this second copy
        return self._source.on(deskew.apply(pixels))

    def ink(self, of_source: Ink) -> Ink:
        if self.deskew.is_slight:
            return of_source.moved(self.deskew.matrix)
        return find_ink(self.recogniser.pixels)


@dataclass(frozen=True)
class RecognisedScan:
    """A page whose lines have been read, but not yet repaired from the ink or laid out."""

    scan: Scan
    """The flat picture, if there is a `flattening`."""
    flattening: Flattening | None
    detection: Detection
    upright: UprightPage
    text: Recognition


class PipelineReader:
    def __init__(self, runtime: Runtime, method: Method) -> None:
        self._runtime, self._method, quality = runtime, method, method.quality
        self._letter_height = PRESETS[quality].letter_height
        self._detector = detector_for(quality, runtime)
        self._cascade = cascade_for(quality, runtime)

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        found = self.recognise_scan(scan, options, report)
        page = self._page(found, number, options)
        return found.flattening.placed(page, scan) if found.flattening else page

    def recognise_scan(self, scan: Scan, options: ReadOptions, report: Report) -> RecognisedScan:
        """Detect the lines, set the page upright or flat, and read them."""
        detection = self._detected(scan, options, stage(report, 0.0, 0.2)).detection
        upright = self.set_upright(detection, options.quarter_turns)
        # A PDF's own text lies where the picture has it, so such a page stays as it is.
        quads = [] if detection.layer else detection.quads
        letters = glyphs.glyphs_of(detection.ink)
        if flattening := find_flattening(scan.pixels, quads, letters, upright.deskew):
            scan, report = flattening.apply(scan), stage(report, 0.2, 1.0)
            detection = self.detect(scan, stage(report, 0.0, 0.2), force_ocr=True)
            upright = UprightPage(detection.source, find_deskew(scan.pixels, [], 0))
        text = self.recognise(detection, upright, report)
        return RecognisedScan(scan, flattening, detection, upright, text)

    def begin(self, scan: Scan, options: ReadOptions, time_is_up: Event) -> Scan:
        """For `read` to go on with: its lines are found, and read quickly while there is time."""
        detected = self._detected(scan, options, lambda _: None)
        detected.detection.source.read_ahead(detected.detection.quads, time_is_up)
        return detected

    def _detected(self, scan: Scan, options: ReadOptions, report: Report) -> DetectedScan:
        """Free if it was done ahead of time."""
        purpose = self._runtime, options
        if isinstance(scan, DetectedScan) and scan.made_for == purpose:
            return scan
        detection = self.detect(scan, report, force_ocr=options.force_ocr)
        own = {field.name: getattr(scan, field.name) for field in fields(Scan)}
        return DetectedScan(**own, detection=detection, made_for=purpose)

    def _page(self, found: RecognisedScan, number: int, options: ReadOptions) -> Page:
        scan, detection, upright, text = found.scan, found.detection, found.upright, found.text
        if scan.is_damaged and not text.lines:
            raise ProblemError(Code.DAMAGED)
        deskew = upright.deskew
        pictures = [_upright_box(box, deskew) for box in scan.pictures]
        ink = upright.ink(detection.ink)
        account = Account(as_printed(text.lines), ink, self._read_picture, pictures)
        for overprint in detection.overprints:
            lines = deskew.move(self._read_overprint(overprint))
            area = _upright_box(overprint.box, deskew)
            account.add_overprint(lines, area, is_stamp=overprint.is_coloured)
        blocks = account.finished(
            self._blocks(account, upright, options), has_layout=options.layout
        )
        scripts = detection.source.scripts
        texts = [line.text for line in text.lines]
        others = scripts.word_counts + by_letters.word_counts(line.text for line in text.layer)
        languages = languages_of(texts, self._method.languages, others)
        if self._method.spelling:
            blocks = with_hyphens_decided(blocks, languages)
        page = Page(
            number=number,
            width=deskew.width,
            height=deskew.height,
            backend="text-layer" if text.layer and not text.added else self._runtime.name,
            blocks=blocks,
            has_layout=options.layout,
            languages=languages,
            missing_languages=tuple(scripts.missing),
            dpi=scan.dpi,
            transform=deskew.to_source(scan.scale),
            warnings=tuple(_warnings(scan, text, blocks if options.layout else ())),
            figures=account.figures(blocks),
            unread=account.unread(blocks),
        )
        return with_styles(page, upright.recogniser.pixels) if options.layout and blocks else page

    def detect(self, scan: Scan, report: Report, *, force_ocr: bool) -> Detection:
        ink = find_ink(scan.pixels)
        overprints: list[Overprint] = []
        printed = glyphs.glyphs_of(ink)
        typed = [own.line for own in scan.text_layer]
        if force_ocr or sum(len(line.text) for line in typed) <= _TYPED_ON_A_SCAN * len(printed):
            boxes = [line.box for line in typed]
            ink, overprints = cleaned(ink, glyphs.small_text_height(printed), boxes)
        source = self.line_recogniser(ink.pixels)
        shown = source.on(scan.pixels) if overprints else source
        layer = [] if force_ocr else text_layer_check.trusted_lines(scan.text_layer, shown)
        centres = [(line.box.x, line.box.y) for line in layer]
        overprints = [own for own in overprints if not any(own.box.holds(*c) for c in centres)]
        marks = text_layer_check.uncovered(glyphs.glyphs_of(ink), layer)
        scale = None
        if not layer or len(glyphs.in_rows(marks)):
            scale = fitted_scale(scan.pixels, glyphs.small_text_height(marks), self._letter_height)
        return Detection(
            source, layer, ink, overprints, scale, self._quads(ink.pixels, scale, layer, report)
        )

    def set_upright(self, detection: Detection, turns: int | None) -> UprightPage:
        """`turns` are right angles clockwise. None finds them by reading a few lines."""
        source, quads, layer = detection.source, detection.quads, detection.layer
        if turns is None:
            turns = quarter_turns(source, quads, layer)
        deskew = find_deskew(source.pixels, [*quads, *(line.quad for line in layer)], turns)
        return UprightPage(source, deskew)

    def recognise(self, detection: Detection, upright: UprightPage, report: Report) -> Recognition:
        """A page that was turned or much askew is detected again. It reports from 0.2 to 0.9."""
        deskew = upright.deskew
        layer = deskew.move(detection.layer)
        if deskew.is_slight:
            # From the original pixels: resampling twice would blur small print.
            source = detection.source
            quads = sideways.mended(detection.quads, source)
            found = [deskew.move(lines) for lines in source.read(quads, stage(report, 0.2, 0.9))]
        else:
            source = upright.recogniser
            quads = self._quads(source.pixels, detection.scale, layer, stage(report, 0.2, 0.3))
            quads = sideways.mended(quads, source)
            found = source.read(quads, stage(report, 0.3, 0.9))
        recognised = legibility.without_noise(without_echoes([n for own in found for n in own]))
        rests = (text_layer_check.without_layer_words(line, layer) for line in recognised)
        added = [rest for rest in rests if rest]
        is_foreign = bool(source.scripts.missing) or any(UNREAD in line.text for line in added)
        warnings = legibility.warnings_of(source.pixels, quads, found, layer, is_foreign=is_foreign)
        if source.scripts.failed:
            warnings = (*warnings, "language-failed")
        return Recognition(layer, added, warnings)

    def line_recogniser(self, pixels: Pixels) -> LineRecogniser:
        pool = thread_pool(self._runtime.threads)
        return LineRecogniser(self._cascade, pool, pixels, self._method, OtherScripts(self._method))

    def _read_picture(self, pixels: Pixels) -> Line | None:
        height, width = pixels.shape[:2]
        quad = Box(0, 0, width, height).grown(-_ROOM * height, -_ROOM * height).quad
        return self.line_recogniser(pixels).read_upright([quad])[0]

    def _read_overprint(self, overprint: Overprint) -> list[Line]:
        """Its sure lines, in the scan's pixels."""
        picture, box = overprint.picture, overprint.box
        scale = min(1, _OVERPRINT_SIZE / max(picture.shape))
        found = self.line_recogniser(picture).read(self._quads(picture, scale, (), lambda _: None))
        sure = [n for lines in found for n in lines if n.confidence > _SURE and len(n.text) > 1]
        return [moved(line, shift(box.left, box.top)) for line in sure]

    def _blocks(
        self, account: Account, upright: UprightPage, options: ReadOptions
    ) -> tuple[Block, ...]:
        if not account.lines:
            return ()
        if not options.layout:
            return plain_in_either_direction(account.lines)
        cleared = upright.recogniser.on(account.cleared(upright.recogniser.pixels))
        return in_either_direction(account.lines, cleared.pixels, cleared.read_upright)

    def _quads(
        self, pixels: Pixels, scale: float | None, layer: Sequence[Line], report: Report
    ) -> list[Quad]:
        if scale is None:
            return []
        quads = self._detector.detect(pixels, scale, report)
        return [q for q in quads if not text_layer_check.is_covered(q, layer, _COVERED_BY_LAYER)]


def _upright_box(box: Box, deskew: Deskew) -> Box:
    return deskew.move([alone(sign("?", box))])[0].box


def _warnings(scan: Scan, text: Recognition, blocks: Sequence[Block]) -> Iterator[PageWarning]:
    if scan.is_damaged:
        yield "partly-damaged"
    yield from text.warnings
    if not text.warnings and not text.lines:
        yield "no-text"
    if has_stray_amounts(blocks):
        yield "stray-amounts"

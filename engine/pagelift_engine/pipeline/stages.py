"""The pipeline from end to end: a scan goes in, a page comes out."""

from collections.abc import Callable, Sequence
from functools import cache

from pagelift._document import Block, Line, Page, PageWarning
from pagelift._geometry import Quad
from pagelift._method import Quality
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions
from pagelift._server import Report
from pagelift._sources.source import Pixels, Scan
from pagelift_engine.imaging import grey
from pagelift_engine.layout.analysis import lay_out, without_layout
from pagelift_engine.pipeline import glyphs, legibility, sideways, typed
from pagelift_engine.pipeline.crew import crew_of
from pagelift_engine.pipeline.detection import fitted_scale
from pagelift_engine.pipeline.doubt import with_doubts_marked
from pagelift_engine.pipeline.lines import LineReader
from pagelift_engine.pipeline.models import RECIPES, cascade_for, detector_for
from pagelift_engine.pipeline.orientation import quarter_turns
from pagelift_engine.pipeline.pose import Pose, find_pose
from pagelift_engine.pipeline.unread import unread_ink
from pagelift_engine.progress import stage
from pagelift_engine.runtime import Runtime

_MOST_PIXELS_IN_COLOUR = 9e6


class PipelineReader:
    def __init__(self, runtime: Runtime, quality: Quality) -> None:
        self._runtime = runtime
        self._letter_height = RECIPES[quality].letter_height
        self._detector = detector_for(quality, runtime)
        self._cascade = cascade_for(quality, runtime)

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        source = self.line_reader(scan.pixels)
        layer = [] if options.force_ocr else typed.trusted_lines(scan.text_layer, source)
        marks = typed.uncovered(glyphs.measured(scan).glyphs, layer)
        scale = self._detection_scale(scan.pixels, marks, layer)
        quads = self._detect(scan.pixels, scale, layer, stage(report, 0.0, 0.2))

        turns = options.quarter_turns
        if turns is None:
            turns = quarter_turns(source, quads, layer)
        pose = find_pose(scan.pixels, [*quads, *(line.quad for line in layer)], turns)
        # Warping a whole page is slow, and lines that are only slightly askew do without it.
        upright = cache(lambda: self.line_reader(pose.apply(_lighter(scan.pixels, pose))))
        layer = pose.move(layer)
        if pose.is_slight:
            quads = sideways.mended(quads, source)
            # From the original pixels: resampling twice would blur small print.
            found = [pose.move(lines) for lines in source.read(quads, stage(report, 0.2, 0.9))]
        else:
            quads = self._detect(upright().pixels, scale, layer, stage(report, 0.2, 0.3))
            quads = sideways.mended(quads, upright())
            found = upright().read(quads, stage(report, 0.3, 0.9))

        recognised = legibility.without_noise([line for lines in found for line in lines])
        added = [rest for line in recognised if (rest := typed.without_typed_words(line, layer))]
        lines = [*layer, *with_doubts_marked(added)]
        if scan.is_damaged and not lines:
            raise ProblemError(Code.DAMAGED)
        warnings: list[PageWarning] = ["partly-damaged"] if scan.is_damaged else []
        if legibility.is_poor(quads, found, layer):
            warnings.append("read-poorly")
        elif not lines:
            warnings.append("no-text")
        blocks = _blocks(lines, upright, options)
        return Page(
            number=number,
            width=pose.width,
            height=pose.height,
            backend="text-layer" if layer and not added else self._runtime.name,
            blocks=blocks,
            has_layout=options.layout,
            dpi=scan.dpi,
            transform=pose.to_source(scan.scale),
            warnings=tuple(warnings),
            unread=unread_ink(marks, pose, blocks),
        )

    def line_reader(self, pixels: Pixels) -> LineReader:
        return LineReader(self._cascade, crew_of(self._runtime.threads), pixels)

    def _detection_scale(
        self, pixels: Pixels, marks: glyphs.Glyphs, layer: Sequence[Line]
    ) -> float | None:
        """None when the text layer accounts for everything that looks like print."""
        if layer and not len(glyphs.in_rows(marks)):
            return None
        return fitted_scale(pixels, glyphs.small_text_height(marks), self._letter_height)

    def _detect(
        self, pixels: Pixels, scale: float | None, layer: Sequence[Line], report: Report
    ) -> list[Quad]:
        if scale is None:
            return []
        quads = self._detector.detect(pixels, scale, report)
        return [quad for quad in quads if not typed.is_covered(quad, layer, 0.85)]


def _lighter(pixels: Pixels, pose: Pose) -> Pixels:
    """A second copy of a huge page is grey if only layout will look at it."""
    is_huge = pixels.shape[0] * pixels.shape[1] > _MOST_PIXELS_IN_COLOUR
    return grey(pixels) if is_huge and pose.is_warped and pose.is_slight else pixels


def _blocks(
    lines: Sequence[Line], upright: Callable[[], LineReader], options: ReadOptions
) -> tuple[Block, ...]:
    if not lines:
        return ()
    if options.layout:
        return lay_out(lines, upright().pixels, upright().read_upright)
    return without_layout(lines)

"""Looking at a page's scan again, to tell how well other texts fit some of its words."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from pagelift._core.comparison.second_look import Fits, Question
from pagelift._core.document.geometry import pad_quad
from pagelift._core.ipc.protocol import PagePart
from pagelift._core.progress import Report
from pagelift._core.sources.source import Scan
from pagelift_engine.ocr.toolkit import Ocr
from pagelift_engine.pipeline.drawn_box import cut_out

# In line heights. Spaces do not count here, so the letters may fill the strip, but the words' boxes
# can end inside their outer signs.
_HEADROOM, _ELBOW_ROOM = 0.02, 0.2


def answer_questions(
    questions: Sequence[Question], page: PagePart, scan: Scan, ocr: Ocr, report: Report
) -> tuple[Fits, ...]:
    with ocr.pool:
        return tuple(ocr.pool.map(partial(_measure_fits, page, scan, ocr), questions, report))


def _measure_fits(page: PagePart, scan: Scan, ocr: Ocr, question: Question) -> Fits:
    """Return the texts' mean fits over the recognisers that know them all, so they compare."""
    texts = question.texts
    able = [
        recogniser for recogniser in ocr.recognisers if all(map(recogniser.glyphs.knows, texts))
    ]
    if not able or not texts:
        return ()
    # The first and the last. On specimens, one between them adds more noise than evidence.
    able = able[:1] + able[1:][-1:]
    strip = cut_out(replace(page, quad=pad_quad(question.quad, _ELBOW_ROOM, _HEADROOM)), scan)
    return tuple(np.mean([recogniser.fits(strip, texts) for recogniser in able], axis=0).tolist())

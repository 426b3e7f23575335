"""Pictures of pages, drawn on request by the renderer process."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPixmap, QTransform

from pagelift._client import Job
from pagelift._document import Page
from pagelift._geometry import Box
from pagelift._protocol import Outcome, Picture, Render
from pagelift_app.window.background import Helper
from pagelift_app.window.sheets import Sheet

_THUMBNAIL_SIDE = 256
_THUMBNAILS_KEPT = 300
_THUMBNAILS_PENDING = 40  # more than fit on a screen


@dataclass(frozen=True)
class Drawn:
    pixmap: QPixmap
    region: QRectF
    """What it shows of the source page, in the source's units."""


def to_source(page: Page) -> QTransform:
    # Qt multiplies row vectors, so its matrix is ours transposed.
    (a, b, c), (d, e, f), (g, h, i) = page.transform
    return QTransform(a, d, g, b, e, h, c, f, i)


class Pictures(QObject):
    thumbnail_arrived = Signal()

    def __init__(self, renderer: Helper) -> None:
        super().__init__()
        self._renderer = renderer
        self._thumbnails: OrderedDict[Sheet, Drawn | None] = OrderedDict()
        self._pending: dict[Sheet, Job] = {}
        self._urgent: dict[QObject, Job] = {}

    def draw(
        self,
        viewer: QObject,
        sheet: Sheet,
        side: int,
        region: QRectF | None,
        on_drawn: Callable[[Drawn], object],
    ) -> None:
        """Draw ahead of all else, and in place of the viewer's previous request."""
        self.cancel_drawing(viewer)
        box = Box(region.left(), region.top(), region.right(), region.bottom()) if region else None
        self._urgent[viewer] = self._renderer.ask(
            Render(sheet.document.file, sheet.number, side, box),
            # Why a page cannot be drawn is told when it cannot be read.
            lambda outcome: isinstance(outcome, Picture) and on_drawn(_drawn(outcome)),
        )
        self._renderer.hurry(self._urgent[viewer])

    def cancel_drawing(self, viewer: QObject) -> None:
        self._renderer.cancel([self._urgent.pop(viewer)] if viewer in self._urgent else [])

    def thumbnail(self, sheet: Sheet) -> Drawn | None:
        """Asks for it if it is not at hand, and forgets the requests for rows long scrolled by."""
        if sheet in self._thumbnails:
            self._thumbnails.move_to_end(sheet)
            return self._thumbnails[sheet]
        if sheet not in self._pending:
            request = Render(sheet.document.file, sheet.number, _THUMBNAIL_SIDE)
            self._pending[sheet] = self._renderer.ask(request, partial(self._keep, sheet))
            if len(self._pending) > _THUMBNAILS_PENDING:
                self._renderer.cancel([self._pending.pop(next(iter(self._pending)))])
        return None

    def _keep(self, sheet: Sheet, outcome: Outcome) -> None:
        del self._pending[sheet]
        self._thumbnails[sheet] = _drawn(outcome) if isinstance(outcome, Picture) else None
        if len(self._thumbnails) > _THUMBNAILS_KEPT:
            self._thumbnails.popitem(last=False)
        self.thumbnail_arrived.emit()


def _drawn(picture: Picture) -> Drawn:
    width, height, box = picture.width, picture.height, picture.region
    image = QImage(picture.rgb, width, height, 3 * width, QImage.Format.Format_RGB888)
    return Drawn(QPixmap.fromImage(image), QRectF(box.left, box.top, box.width, box.height))

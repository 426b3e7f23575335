"""What every tool works with."""

from dataclasses import dataclass

from pagelift._document import Page
from pagelift._geometry import Box, Point
from pagelift_app.window.context import Context
from pagelift_app.window.review.corrections import Corrections, Edit
from pagelift_app.window.review.parts import Parts
from pagelift_app.window.review.proofreader import Proofreader
from pagelift_app.window.view.page_view import PageView

_REACH = 6  # pixels on the screen


@dataclass(frozen=True)
class Bench:
    context: Context
    view: PageView
    corrections: Corrections
    parts: Parts
    proofreader: Proofreader

    @property
    def page(self) -> Page:
        assert self.view.page
        return self.view.page

    @property
    def reach(self) -> float:
        """How near the pointer must be to take hold of something, in the page's pixels."""
        return _REACH / self.view.scan.zoom

    def edit(self, label: str, edit: Edit) -> None:
        self.corrections.apply(self.context.sheet, label, edit)

    def on_page(self, point: Point) -> Point:
        return min(max(0, point[0]), self.page.width), min(max(0, point[1]), self.page.height)

    def box_between(self, start: Point, end: Point) -> Box | None:
        """None if it is too small to have been meant."""
        box = Box.around([self.on_page(start), self.on_page(end)])
        return box if min(box.width, box.height) > self.reach else None

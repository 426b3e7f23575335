"""The reading order on the scan: a numbered badge on each block, which can be dragged."""

import math
from itertools import pairwise

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from pagelift._edits.placing import box_of
from pagelift._geometry import Box, Point, Quad
from pagelift_app.window import look
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.view.marks import badge, outline_in


class OrderBadges:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def badge_at(self, point: Point) -> int | None:
        distances = [math.dist(self._centre(box), point) for box in self._boxes()]
        is_near = distances and min(distances) < 1.7 * self._bench.reach
        return distances.index(min(distances)) if is_near else None

    def target_at(self, point: Point) -> int:
        """The block whose place a badge takes when it is dropped here."""
        x, y = point
        distances = [
            math.hypot(max(b.left - x, 0, x - b.right), max(b.top - y, 0, y - b.bottom))
            for b in self._boxes()
        ]
        on_badge = self.badge_at(point)
        return distances.index(min(distances)) if on_badge is None else on_badge

    def outline_of(self, block: int) -> Quad:
        return self._boxes()[block].quad

    def paint(self, painter: QPainter) -> None:
        boxes, kinds = self._boxes(), self._bench.context.commands.kinds
        painter.setPen(look.pen(look.faded(look.ORDER, 0.5), 1.2))
        for box, following in pairwise(boxes):
            painter.drawLine(QLineF(*self._centre(box), *self._centre(following)))
        for number, (box, block) in enumerate(zip(boxes, self._bench.page.blocks, strict=False), 1):
            outline_in(painter, look.polygon(box.quad), look.ORDER, width=1)
            badge(painter, self._centre(box), str(number), look.ORDER)
            if block.kind in kinds and block.kind != "paragraph":
                beside = box.right + 2 * self._bench.reach, box.top + self._bench.reach
                badge(painter, beside, kinds[block.kind].text(), look.faded(look.ORDER, 0.7))

    def _boxes(self) -> list[Box]:
        is_shown = self._bench.context.commands.show_order.isChecked()
        return [box_of(block) for block in self._bench.page.blocks] if is_shown else []

    def _centre(self, box: Box) -> Point:
        return box.left - 2.5 * self._bench.reach, box.top + self._bench.reach

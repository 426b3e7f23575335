"""Reading order, after Breuel, "High Performance Document Layout Analysis" (2003)."""

from collections.abc import Sequence

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift_engine.imaging.pixels import Mask

# Of the narrower box's width: text that flows round a picture reaches into the next column.
_COLUMN_SHARE = 0.5


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The boxes' indices, sorted by two rules.

    A box comes before those below it in its column. It also comes before those to its right,
    unless a box that reaches over both lies between them, as a headline does between articles.
    """
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    middle, width = (top + bottom) / 2, right - left
    shared = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    same_column = shared > _COLUMN_SHARE * np.minimum.outer(width, width)
    is_over = same_column & (middle[:, None] < middle[None, :])
    is_left = ~same_column & ((left + right)[:, None] < (left + right)[None, :])
    is_parted = _composed(is_over, is_over)
    # A box goes before a higher one on its right only if their columns run side by side.
    is_at_or_under = is_over.T | np.eye(len(boxes), dtype=bool)
    starts_higher = is_left & (top[:, None] < bottom[None, :])
    is_beside = starts_higher & (bottom[:, None] > top[None, :])
    side_by_side = _composed(_composed(is_at_or_under, is_beside), is_at_or_under)
    leads = starts_higher | (side_by_side & _composed(is_at_or_under, starts_higher))
    precedes = is_over | (is_left & leads & ~is_parted.T)

    order: list[int] = []
    waiting_for = precedes.sum(axis=0).astype(float)
    for _ in boxes:
        # The least blocked rather than the unblocked, so that a cycle cannot lose a box.
        ready = np.flatnonzero(waiting_for == waiting_for.min())
        chosen = int(ready[top[ready].argmin()])
        order.append(chosen)
        waiting_for -= precedes[chosen]
        waiting_for[chosen] = np.inf
    return order


def _composed(first: Mask, second: Mask) -> Mask:
    """Holds from a to b if `first` holds from a to some box, and `second` from that one to b."""
    return first.astype(np.float32) @ second.astype(np.float32) > 0

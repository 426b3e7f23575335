"""Reading order, after Breuel, "High Performance Document Layout Analysis" (2003)."""

from collections.abc import Sequence

import numpy as np

from pagelift._geometry import Box


def reading_order(boxes: Sequence[Box], unit: float) -> list[int]:
    """The boxes' indices, sorted by two rules.

    A box comes before those below it in its column. It also comes before those to its right,
    unless a box that reaches over both lies between them, as a headline does between articles.
    """
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    middle, width = (top + bottom) / 2, right - left
    shared = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    # Text that flows round a picture reaches a little into the next column.
    same_column = shared > np.minimum(0.25 * np.minimum.outer(width, width), 4 * unit)
    is_over = same_column & (middle[:, None] < middle[None, :])
    is_left = ~same_column & ((left + right)[:, None] < (left + right)[None, :])
    # Through chains: a is over a spanning box that is over b.
    is_parted = (is_over.astype(np.float32) @ is_over.astype(np.float32)) > 0
    # A box goes before a higher one on its right only as part of a column that rises beside it.
    is_beside = is_left & (top[:, None] < bottom[None, :])
    rises_beside = is_beside | ((is_over.T.astype(np.float32) @ is_beside.astype(np.float32)) > 0)
    precedes = is_over | (is_left & rises_beside & ~is_parted.T)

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

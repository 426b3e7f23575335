"""Cutting a line out of its page for a recogniser."""

from pagelift._core.document.geometry import Quad, pad_quad, thickness
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.components import Component, label, select
from pagelift_engine.imaging.pixels import (
    Mask,
    dilate,
    grey,
    paper_colour,
    straighten,
    threshold_ink,
)

# In line heights. The recogniser loses spaces and confuses letters when the ink fills its input.
HEADROOM, ELBOW_ROOM = 0.12, 0.1
_ACCENT_ROOM, _ACCENT_MARGIN = 0.4, 0.08
_RULE_ROOM = 0.3  # at either end


def cut_strip(pixels: Pixels, quad: Quad) -> Pixels:
    return straighten(pixels, pad_quad(quad, ELBOW_ROOM, HEADROOM))


def cut_strip_with_accents(pixels: Pixels, quad: Quad) -> Pixels:
    """Cut a strip that is higher where Vietnamese or Thai stack their marks beyond the box.

    Its neighbours and the rules around it are painted out, since Tesseract reads them as signs.
    """
    strip = grey(straighten(pixels, pad_quad(quad, ELBOW_ROOM, _ACCENT_ROOM)))
    height, unit = len(strip), thickness(quad)
    room, usual = (_ACCENT_ROOM + 0.25) * unit, round((_ACCENT_ROOM - HEADROOM) * unit)
    labels, components = label(threshold_ink(strip))

    middle = labels[height // 2, round(_RULE_ROOM * unit) : -round(_RULE_ROOM * unit)]

    def is_cut(c: Component) -> bool:
        return c.top == 0 or c.bottom == height

    def is_neighbours(c: Component) -> bool:
        reach = room if is_cut(c) else usual - 1
        is_rule = (c.width == strip.shape[1] or c.height == height) and c.number not in middle
        return c.bottom < reach or c.top > height - reach or is_rule

    _paint_out(strip, select(labels, filter(is_neighbours, components)))
    letters = [c for c in components if not is_neighbours(c) and not is_cut(c)]
    margin = round(_ACCENT_MARGIN * unit)
    top = min([usual, *(c.top - margin for c in letters)])
    return strip[max(0, top) : max([height - usual, *(c.bottom + margin for c in letters)])]


def _paint_out(strip: Pixels, ink: Mask) -> None:
    strip[dilate(ink, 1)] = paper_colour(strip)

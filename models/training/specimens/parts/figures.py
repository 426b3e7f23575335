"""Charts, photos, logos, barcodes, signatures and stamps."""

import colorsys
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, starmap

import cv2
import numpy as np

from training.specimens.draft import Draft
from training.specimens.house_style import tint
from training.specimens.truth import BlockKind, FigureKind
from training.specimens.typesetting.code import (
    CENTRE,
    LINE_BREAK,
    MIDDLE,
    RIGHT,
    Code,
    Value,
    call,
    degrees,
    join,
    plus,
    pt,
)
from training.specimens.typesetting.palette import BLACK, WHITE, Area, BlockKey, Colour

_STAMP_INKS: tuple[Colour, ...] = (0.8, 0.1, 0.15), (0.15, 0.2, 0.7), (0.4, 0.2, 0.6), BLACK


def illustration(draft: Draft, width: float) -> Code:
    height = min(width * draft.between(0.45, 0.8), draft.pick(22, 22, 40) * draft.house.body.size)
    return draft.pick(photo, photo, _chart, _chart, _chart, _bars, _diagram, _diagram)(
        draft, width, height
    )


def logo(draft: Draft, name: str, side: float | None = None) -> Code:
    """A few shapes, or a monogram on a coloured ground."""
    key, side, colour = _key("logo"), side or draft.between(24, 52), _draw_colour(draft)
    if draft.chance(0.4):
        style = replace(
            draft.house.heading, size=0.42 * side, colour=WHITE, underline=False, tracking=0
        )
        letters = call("align", plus(CENTRE, MIDDLE), draft.run(key, name[0].upper(), style))
        fill, radius = draft.palette.paint(colour), pt(draft.pick(0, 0.15, 0.5) * side)
        shapes = [call("rect", letters, width=pt(side), height=pt(side), fill=fill, radius=radius)]
    else:
        shapes = [
            call(
                "polygon",
                *(
                    _point(draft.between(0, side), draft.between(0, side))
                    for _ in draft.times(3, 5)
                ),
                fill=draft.palette.paint(tint(colour, draft.between(0, 0.5))),
            )
            for _ in draft.times(2, 4)
        ]
    return _figure(draft, key, side, side, [at(0, 0, shape) for shape in shapes])


def barcode(draft: Draft, width: float) -> Code:
    """Bars or a square of modules. They encode nothing."""
    paint, random = draft.palette.paint(BLACK), draft.random
    if draft.chance(0.35):
        side = min(width, draft.between(45, 80))
        modules = np.random.default_rng(random.getrandbits(32)).integers(
            2, size=(25, 25), dtype=np.uint8
        )
        for corner in (np.s_[:7, :7], np.s_[:7, -7:], np.s_[-7:, :7]):
            modules[corner] = np.pad(np.pad(np.zeros((3, 3)), 1, constant_values=1), 1)
        picture = _picture(255 * modules, side, side, scaling="pixelated")
        return _figure(draft, _key("barcode"), side, side, [picture])
    height, unit, left, bars = draft.between(18, 40), draft.between(0.7, 1.2), 0.0, []
    while left + 4 * unit < width:
        thickness = unit * random.randint(1, 3)
        bars.append(at(left, 0, call("rect", width=pt(thickness), height=pt(height), fill=paint)))
        left += thickness + unit * random.randint(1, 3)
    return _figure(draft, _key("barcode"), width, height, bars)


def signature(draft: Draft) -> Code:
    """A pen's loops, large at first and then running out."""
    width, height = draft.between(70, 140), draft.between(22, 40)
    turns = np.linspace(0, draft.between(6, 14) * math.tau, 240)
    along = turns / turns[-1]
    wobble = np.interp(along, np.linspace(0, 1, 16), [draft.between(0.15, 1) for _ in range(16)])
    xs = 0.88 * along + 0.06 + 0.06 * wobble * np.sin(turns + draft.between(0, 1))
    ys = 0.5 + 0.5 * wobble * (1 - 0.6 * along) * np.cos(turns) * np.cos(0.23 * turns)
    stroke = plus(pt(draft.between(0.6, 1.3)), draft.palette.paint(draft.house.pen.colour))
    line = polyline(list(zip(xs * width, ys * height, strict=True)), stroke)
    return _figure(draft, _key("signature"), width, height, [line])


def pen_marks(draft: Draft) -> Code:
    """A reader's ticks, one under another, or a ring around something."""
    stroke = plus(
        pt(draft.between(0.6, 1.2)), draft.palette.paint(draft.house.pen.colour, opacity=0.85)
    )
    if draft.chance(0.5):
        turns = np.linspace(0, 1.15 * math.tau, 40) + draft.between(0, math.tau)
        xs, ys = draft.between(20, 50) * np.cos(turns) + turns, draft.between(9, 16) * np.sin(turns)
        return polyline(list(zip(xs, ys, strict=True)), stroke)
    places = [(draft.between(-2, 2), row * draft.between(15, 17)) for row in draft.times(1, 6)]
    return join(polyline([(x, y), (x + 3, y + 4), (x + 11, y - 6)], stroke) for x, y in places)


def stamp(draft: Draft) -> Code:
    """A rubber stamp, askew, whose ink lets the page show through."""
    key, colour = _key("stamp", "overprint"), draft.pick(*_STAMP_INKS)
    style = replace(draft.body(bold=True), size=draft.between(13, 22), colour=colour, opacity=0.75)
    texts = [draft.run(key, draft.writer.term("stamps"), style)]
    if draft.chance(0.6):
        texts.append(draft.run(key, draft.writer.date(draft.writer.day()), replace(style, size=10)))
    content = call(
        "box",
        call("align", CENTRE, join(texts, LINE_BREAK)),
        inset=pt(7),
        stroke=plus(pt(draft.between(1, 2.5)), draft.palette.paint(colour, opacity=0.7)),
        radius=pt(draft.pick(0, 4, 25)),
    )
    ground = call("box", content, fill=draft.palette.paint(None, Area(key)))
    return call("rotate", degrees(draft.between(-20, 20)), ground)


def polyline(points: list[tuple[float, float]], stroke: Value) -> Code:
    first, *rest = (_point(x, y) for x, y in points)
    steps = [call("curve.line", point) for point in rest]
    return call("place", call("curve", call("curve.move", first), *steps, stroke=stroke))


def _chart(draft: Draft, width: float, height: float) -> Code:
    key, style = _key("chart"), draft.body(draft.between(0.7, 0.9))
    left, bottom = 4 * style.size, height - 1.8 * style.size
    steps = max(2, min(len(draft.times(3, 7)), int(bottom / style.size / 2)))
    step, sign = draft.pick(1, 5, 10, 20, 25, 100), draft.pick("", "", "%", ".0")
    axis = plus(pt(0.6), draft.palette.paint(BLACK))
    grid = plus(pt(0.4), draft.palette.paint(tint(BLACK, 0.75))) if draft.chance(0.5) else None
    parts = [polyline([(left, 0), (left, bottom), (width, bottom)], axis)]
    for level in range(steps, -1, -1):
        y = bottom - level * (bottom - style.size) / steps
        label = call("align", RIGHT, draft.run(key, f"{level * step}{sign}", style))
        parts.append(at(0, y - style.size / 2, call("box", label, width=pt(left - 4))))
        parts.append(polyline([(left - 2, y), (width if grid else left, y)], grid or axis))
    count = max(2, min(len(draft.times(3, 10)), int((width - left) / style.size / 3.5)))
    edges = np.linspace(left, width, count + 1).tolist()
    first, stride = draft.pick((draft.writer.day().year - count, 1), (0, 10), (1, 1))

    def label_at(x: float, y: float) -> Code:
        value = draft.run(key, f"{round(steps * step * (1 - y / bottom))}{sign}", style)
        centred = call("box", call("align", CENTRE, value), width=pt(4 * style.size))
        return at(x - 2 * style.size, y - 1.2 * style.size, centred)

    parts += _series(draft, edges, bottom, label_at)
    for place, (start, end) in enumerate(pairwise(edges)):
        label = call("align", CENTRE, draft.run(key, str(first + place * stride), style))
        parts.append(
            at(start, bottom + 0.5 * style.size, call("box", label, width=pt(end - start)))
        )
    for place in draft.times(0, 3) if width > 20 * style.size else ():
        name = draft.run(key, draft.writer.title(1, 1)[:12], style)
        parts.append(at(width - 8 * style.size, 1.3 * place * style.size, name))
    return _figure(draft, key, width, height, parts)


def _bars(draft: Draft, width: float, height: float) -> Code:
    """Bars that lie down, each between its name and its value."""
    key, style, writer = _key("chart"), draft.body(draft.between(0.7, 0.95)), draft.writer
    step, left = draft.between(1.4, 2.8) * style.size, 8 * style.size
    count = max(1, min(draft.random.randint(3, 9), int(height / step)))
    has_years, is_flush, paint = (
        draft.chance(0.4),
        draft.chance(0.3),
        draft.palette.paint(_draw_colour(draft)),
    )
    room, parts = max(10, width - left - 5 * style.size), []
    for row in range(count):
        name = str(2020 - row) if has_years else writer.title(1, 1)[:10]
        length, y = room * draft.between(0.15, 1), row * step
        label = call("box", call("align", RIGHT, draft.run(key, name, style)), width=pt(left - 5))
        bar = call("rect", width=pt(length), height=pt(1.2 * style.size), fill=paint)
        value = draft.run(key, writer.percent(round(100 * length / room)), style)
        parts += [
            at(0, y, label),
            at(left, y, bar),
            at(left + 4 + (room if is_flush else length), y, value),
        ]
    return _figure(draft, key, width, count * step, parts)


def _diagram(draft: Draft, width: float, height: float) -> Code:
    """Labels that are strewn over a drawing, some of them in boxes."""
    key, style = _key("diagram"), draft.body(draft.between(0.6, 1))
    across, down = 9 * style.size, draft.between(4.2, 7) * style.size
    stroke = draft.rule(0.6) if draft.chance(0.5) else None
    parts, fullness, scatter = [], draft.between(0.25, 0.75), draft.pick(0, 1, 1)
    for row, column in np.ndindex(int(height / down), int(width / across)):
        texts = [draft.writer.title(1, 1)[:11] for _ in draft.times(1, 3)]
        texts = draft.pick(
            texts, texts, texts, [str(draft.random.randint(1, 99))], [draft.pick(*"ABab")]
        )
        if draft.chance(fullness):
            label = join((draft.run(key, text, style) for text in texts), LINE_BREAK)
            label = join([call("set par", leading=pt(1)), call("align", CENTRE, label)])
            x = column * across + scatter * draft.between(0, 1.5) * style.size
            y = (row + scatter * draft.between(0, 0.2)) * down
            box = call("box", label, stroke=stroke, outset={"y": pt(3)}, width=pt(7.5 * style.size))
            parts.append(at(x, y, box))
    return _figure(draft, key, width, height, parts)


def _series(
    draft: Draft, edges: list[float], bottom: float, label_at: Callable[[float, float], Code]
) -> Iterator[Code]:
    """Groups of bars, or lines. A single series may have its values written over it."""
    count, has_bars = draft.pick(1, 1, 2, 3), draft.chance(0.55)
    lowest = draft.pick(0.3, 0.9, 0.9)
    for series in range(count):
        paint = draft.palette.paint(_draw_colour(draft))
        tops = [((a + b) / 2, bottom * draft.between(0.15, lowest)) for a, b in pairwise(edges)]
        if count == 1 and draft.chance(0.7):
            yield from starmap(label_at, tops)
        if not has_bars:
            yield polyline(tops, plus(pt(1.3), paint))
            continue
        thickness = 0.7 * (edges[1] - edges[0]) / count
        for x, y in tops:
            bar = call("rect", width=pt(thickness), height=pt(bottom - y), fill=paint)
            yield at(x + (series - count / 2) * thickness, y, bar)


def photo(draft: Draft, width: float, height: float) -> Code:
    """Clouds of colour with some hard edges, which has a photograph's texture."""
    random = np.random.default_rng(draft.random.getrandbits(32))
    layers = [
        cv2.resize(
            random.normal(0, 70 / side**0.5, (side, side, 3)),
            (160, 120),
            interpolation=cv2.INTER_CUBIC,
        )
        for side in (2, 5, 16, 60)
    ]
    clouds = np.sum(layers, axis=0)
    light = clouds[..., :1] + 60 * (layers[1][..., 1:2] > 0)
    pixels = (90 + light + 0.4 * clouds).clip(0, 255).astype(np.uint8)
    return _figure(draft, _key("photo"), width, height, [_picture(pixels, width, height)])


def _picture(
    pixels: cv2.typing.MatLike, width: float, height: float, scaling: str = "smooth"
) -> Code:
    content = call(
        "bytes", cv2.imencode(".jpg" if pixels.ndim == 3 else ".png", pixels)[1].tolist()
    )
    return call(
        "image", content, width=pt(width), height=pt(height), fit="stretch", scaling=scaling
    )


def _key(figure: FigureKind, kind: BlockKind = "figure") -> BlockKey:
    return BlockKey(kind, figure=figure)


def _figure(draft: Draft, key: BlockKey, width: float, height: float, parts: list[Code]) -> Code:
    ground = draft.palette.paint(None, Area(key))
    return call(
        "block", join(parts), width=pt(width), height=pt(height), fill=ground, breakable=False
    )


def _draw_colour(draft: Draft) -> Colour:
    return colorsys.hsv_to_rgb(
        draft.random.random(), draft.between(0.3, 0.9), draft.between(0.3, 0.8)
    )


def _point(x: float, y: float) -> list[Value]:
    return [pt(x), pt(y)]


def at(x: float, y: float, content: Code) -> Code:
    return call("place", plus(Code("top"), Code("left")), content, dx=pt(x), dy=pt(y))

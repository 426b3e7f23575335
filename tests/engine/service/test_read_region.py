"""What a reviewer draws."""

import pytest
from PIL import Image

from pagelift._core.document.geometry import Box
from pagelift._core.ipc.protocol import (
    FindGrid,
    GridFound,
    PagePart,
    PartRead,
    ReadPart,
)
from pagelift._core.sources.source_file import SourceFile
from tests.pages import (
    LINES,
    picture_of,
    scan,
    scanned_pdf,
    table_page,
)

SOURCES = {
    "picture": scan,
    "sideways": lambda: scan().rotate(90, expand=True),
    "skewed": lambda: scan().rotate(5, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
    "pdf": lambda: scanned_pdf(scan()),
}


@pytest.fixture
def drawn(read, save):
    """The page as it was read, and a function that makes a part of it from a box."""

    def drawn(source):
        path = save(source)
        page = read(path)
        return page, lambda box: PagePart(SourceFile.at(path), 1, page.transform, box.quad)

    return drawn


@pytest.mark.parametrize("source", SOURCES)
def test_a_drawn_box_reads_only_what_is_in_it(engine, drawn, source):
    page, part = drawn(SOURCES[source]())
    number = part(page.lines[1].words[1].box)
    (line,) = engine.submit(ReadPart(number)).result(PartRead).lines
    assert (line.text, line.quad) == ("20417", number.quad)
    everything = part(Box.union(line.box for line in page.lines))
    lines = engine.submit(ReadPart(everything)).result(PartRead).lines
    assert [line.text for line in lines] == list(LINES)
    assert all(
        new.box.holds(old.box.x, old.box.y) for new, old in zip(lines, page.lines, strict=True)
    )


@pytest.mark.parametrize(
    "box", [Box(500, 190, 600, 220), Box(5, 5, 6, 6), Box(-90, -50, -10, -10), Box(9, 9, 9, 9)]
)
def test_a_box_around_nothing_gives_nothing(engine, drawn, box):
    _, part = drawn(scan())
    assert engine.submit(ReadPart(part(box))).result(PartRead).lines == ()


def test_a_drawn_region_becomes_a_table(engine, drawn):
    rows = [["Name", "Department", "City"], ["Berg", "Finance", "Oslo"]]
    page, part = drawn(picture_of(table_page(rows, "borderless")))
    region = part(Box.union(line.box for line in page.lines).grown(10, 10))
    assert engine.submit(FindGrid(region, page.lines)).result(GridFound).table.grid == rows
    assert engine.submit(FindGrid(region, ())).result(GridFound).table.grid == [[""]]

"""What a reviewer draws, ink that no box covers, and pages that are decoded ahead or are huge."""

import threading

import numpy as np
import psutil
import pytest
from PIL import Image

from pagelift._client import Client
from pagelift._document import Block
from pagelift._geometry import Box
from pagelift._problems import Code, ProblemError
from pagelift._protocol import (
    FindGrid,
    GridFound,
    PagePart,
    PageRead,
    PartRead,
    ReadPage,
    ReadPart,
    SourceFile,
)
from pagelift_engine.pipeline.glyphs import find_glyphs
from pagelift_engine.pipeline.pose import find_pose
from pagelift_engine.pipeline.unread import unread_ink
from pagelift_engine.scans import Scans
from tests.pages import (
    LINES,
    WORDS,
    picture_of,
    scan,
    scanned_pdf,
    table_page,
    typed_page,
    words_of,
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


def test_a_line_that_was_missed_is_unread_ink(read):
    image = picture_of(typed_page(size=(320, 130)))
    page, pixels = read(image), np.asarray(image)
    assert page.unread == ()
    first, missed, last = page.lines
    kept = [Block(kind="paragraph", content=(first, last))]
    (patch,) = unread_ink(find_glyphs(pixels), find_pose(pixels, [], 0), kept)
    assert patch.shared_area(missed.box) > 0.6 * max(patch.area, missed.box.area)


def test_a_number_stamped_sideways_is_one_line(read):
    page = typed_page(size=(320, 200))
    page.insert_text((295, 80), "82254765", fontsize=20, fontname="cour", rotate=270)
    assert "82254765" in [line.text for line in read(picture_of(page, dpi=90)).lines]


def test_a_page_decoded_ahead_is_not_used_once_its_file_has_changed(save):
    scans, file = Scans(), SourceFile.at(save(scan(), "page.png"))
    scans.expect(ReadPage(file, 1))
    ahead = scans.scan(file, 1)
    save(scan().crop((0, 0, 50, 40)), "page.png")
    assert scans.scan(file, 1).pixels.shape[:2] == (40, 50) != ahead.pixels.shape[:2]


def test_a_queue_of_good_and_bad_pages_keeps_each_result_in_its_place(engine, save):
    pdf = SourceFile.at(save(scanned_pdf(*(scan([line]) for line in LINES))))
    bad = SourceFile.at(save(b"\x89PNG\r\n\x1a\n and then nothing", "bad.png"))
    first, failing, *others = [
        engine.submit(ReadPage(*page)) for page in ((pdf, 1), (bad, 1), (pdf, 2), (pdf, 3))
    ]
    assert [job.result(PageRead).page.text for job in (first, *others)] == list(LINES)
    with pytest.raises(ProblemError) as raised:
        failing.result(PageRead)
    assert raised.value.problem.code == Code.DAMAGED


def test_a_screenshot_50000_px_long_is_read_in_bounded_memory(save):
    image, text = Image.new("L", (1000, 50_000), 255), scan().convert("L")
    for top in range(0, 49_000, 4900):
        image.paste(text, (0, top))
    others, done, peak = set(psutil.Process().children()), threading.Event(), 0
    with Client() as client:
        (process,) = set(psutil.Process().children()) - others
        job = client.submit(ReadPage(SourceFile.at(save(image)), 1))
        job.outcome.add_done_callback(lambda _: done.set())
        while not done.wait(0.01):
            peak = max(peak, process.memory_info().rss)
    assert words_of(job.result(PageRead).page) == 10 * WORDS
    assert peak < 700e6

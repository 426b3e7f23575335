"""Kept recognition gives the results of a full run, and is not used once it is stale."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from pagelift._core.read_options import Method, ReadOptions
from pagelift._core.sources.source import Scan
from pagelift_engine.pipeline.read_page import Ocr, detect, prepare, recognise
from pagelift_engine.runtimes.cpu import CpuRuntime
from tests.benchmarks.measure import fingerprints
from tests.benchmarks.measure.checkouts import ROOT
from tests.benchmarks.measure.documents import Document
from tests.benchmarks.measure.kept.memo import Memo
from tests.benchmarks.measure.kept.stages import recognition_files
from tests.benchmarks.measure.reading import Reader
from tests.pages import picture_of, scan, table_page

ROWS = [("Item", "Count", "Price"), ("Ink", "3", "4.50"), ("Pens", "8", "9.00")]


def row_numbers(store):
    """They change when a result is added or computed again."""
    found = []
    for path in sorted(store.glob("*/results.sqlite")):
        with closing(sqlite3.connect(path)) as database:
            found += database.execute("SELECT max(rowid) FROM results").fetchone()
    return found


@pytest.mark.usefixtures("home")
def test_kept_recognition_gives_the_results_of_a_full_run(save, tmp_path):
    pictures = picture_of(table_page(ROWS)), scan().rotate(90, expand=True)
    documents, store = [Document(save(p), {}, "sample") for p in pictures], tmp_path / "kept"
    full = dict(Reader().results(documents))
    assert all(full.values())
    assert dict(Reader(store=store).results(documents)) == full
    assert all(computed := row_numbers(store))
    assert dict(Reader(store=store).results(documents)) == full
    assert row_numbers(store) == computed


@pytest.mark.usefixtures("home")
def test_recognition_is_keyed_on_all_the_source_that_it_runs_and_not_on_tables():
    ocr, ran = Ocr(CpuRuntime(), Method()), set()
    page = Scan(np.asarray(picture_of(table_page(ROWS))))
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        image = prepare(page, ReadOptions(), ocr, lambda _: None)
        recognise(image, detect(image, ocr, lambda _: None), ocr, lambda _: None)
    finally:
        sys.setprofile(None)
    in_engine = {path for path in map(Path, ran) if path.is_relative_to(ROOT / "engine")}
    assert set() < in_engine <= recognition_files()
    assert not any(path.parent.name in ("tables", "fields") for path in recognition_files())


def test_a_result_is_computed_again_only_for_other_inputs(tmp_path):
    picture = np.zeros((4, 6), np.uint8)
    assert Memo(tmp_path).result(("fast", picture), lambda: 1) == 1
    assert Memo(tmp_path).result(("fast", picture.copy()), lambda: 2) == 1
    for inputs in (("best", picture), ("fast", picture + 1), ("fast", picture.reshape(6, 4))):
        assert Memo(tmp_path).result(inputs, lambda: 3) == 3


def test_a_change_to_the_source_begins_a_new_folder_and_only_two_are_kept(tmp_path):
    source, folders = tmp_path / "rule.py", []
    for limit in range(3):
        source.write_text(f"LIMIT = {limit}")
        version = fingerprints.fingerprint([source])
        folders.append(fingerprints.versioned_folder(tmp_path, "stage", version))
    assert len(set(folders)) == 3
    assert folders[-1].exists()
    assert sum(folder.exists() for folder in folders) == 2

import shutil
import sqlite3
import stat
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pagelift._formats import is_copy
from pagelift._keeping.copies import Copy, open_copy, write_copy
from pagelift._keeping.store import Identity, Record, Store
from pagelift._packed import pack
from pagelift._problems import Code, ProblemError
from tests.edits import edited, sample_page
from tests.pages import block, page_of

RELEASED = Path(__file__).parent / "released"
SCAN = Identity("abc", "scan.pdf", Path("/scans/scan.pdf"), 2)
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def store(empty_home):
    with closing(Store()) as own:
        yield own


@pytest.fixture
def copy(save, tmp_path):
    path = tmp_path / "copy.pagelift"
    write_copy(path, Copy("scan.png", save(b"the scan"), 2, (pack(sample_page()),)))
    return path


def record(text):
    return Record(pack(page_of(block(text))))


def refusal(path, folder):
    before = path.read_bytes()
    with pytest.raises(ProblemError) as raised:
        open_copy(path, folder)
    assert path.read_bytes() == before
    return raised.value.problem.code


def rewrite(path, member, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members[member]
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content.replace(old, new) if name == member else content)


@reusing_fixtures
@given(st.data())
def test_any_edited_page_comes_back_from_the_store_and_from_a_copy(store, tmp_path, data):
    page = sample_page()
    for _ in range(4):
        page = data.draw(edited(page))
    store.save(SCAN, [Record(pack(page), True, 3)])
    with closing(Store()) as other:
        (found,), _ = other.load(SCAN.digest)
    assert (found.page.unpack(), found.force_ocr, found.quarter_turns) == (page, True, 3)
    write_copy(tmp_path / "copy", Copy("scan.png", Path(__file__), 1, (found.page,)))
    assert open_copy(tmp_path / "copy", tmp_path).pages[0].unpack() == page


@pytest.mark.skipif(sys.platform == "win32", reason="the user's profile is what protects it")
def test_only_the_user_can_read_the_store(store, empty_home):
    store.save(SCAN, [record("secret")])
    assert {stat.S_IMODE(path.stat().st_mode) for path in empty_home.iterdir()} == {0o600}


def test_a_batch_never_replaces_a_stored_page(store):
    store.save(SCAN, [record("corrected")])
    store.save(SCAN, [record("fresh")], replace=False)
    assert store.load(SCAN.digest) == ([record("corrected")], 0)


def test_forgetting_leaves_nothing_in_the_files(store, empty_home, save):
    secret, pasted = (
        record("a rather secret sentence"),
        store.adopt(SCAN._replace(path=save(b"png"))),
    )
    store.save(pasted, [secret])
    store.save(SCAN._replace(digest="other", name="other.pdf"), [record("other")])
    store.flush()
    store.forget([SCAN.digest])
    assert [entry.identity.digest for entry in store.entries()] == ["other"]
    left = b"".join(path.read_bytes() for path in empty_home.rglob("*") if path.is_file())
    assert secret.page.content not in left
    assert not pasted.path.exists()


def test_a_newer_store_is_left_untouched(store, empty_home):
    store.save(SCAN, [record("kept")])
    store.close()
    with closing(sqlite3.connect(path := empty_home / "documents.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(ProblemError, match=Code.STORE_IS_NEWER):
        store.save(SCAN, [record("new")])
    assert path.read_bytes() == before


def test_a_damaged_store_is_set_aside(store, empty_home):
    empty_home.mkdir()
    (empty_home / "documents.sqlite").write_bytes(b"garbage" * 999)
    with pytest.raises(ProblemError, match=Code.STORE_DAMAGED) as raised:
        store.load(SCAN.digest)
    assert Path(raised.value.problem.values["path"]).read_bytes() == b"garbage" * 999
    store.save(SCAN, [record("new")])
    assert store.load(SCAN.digest) == ([record("new")], 0)


def test_a_damaged_page_is_counted_and_left_out(store, empty_home):
    store.save(SCAN, [record("kept")])
    with closing(sqlite3.connect(empty_home / "documents.sqlite")) as db, db:
        db.execute("INSERT INTO pages VALUES ('abc', 2, 0, x'c1c1')")
    assert store.load(SCAN.digest) == ([record("kept")], 1)


def test_a_copy_is_known_by_its_content_and_holds_the_scan(copy, tmp_path):
    renamed = copy.rename(tmp_path / "attachment.bin")
    assert is_copy(renamed)
    assert open_copy(renamed, tmp_path).scan.read_bytes() == b"the scan"


def test_a_newer_copy_is_refused(copy, tmp_path):
    rewrite(copy, "pagelift.json", b'"version":1,"name"', b'"version":2,"title"')
    assert refusal(copy, tmp_path) == Code.COPY_IS_NEWER


def test_a_copy_with_an_impossible_table_is_refused(copy, tmp_path):
    rewrite(copy, "pages/1.json", b'"rows":3', b'"rows":4')
    assert refusal(copy, tmp_path) == Code.COPY_DAMAGED


@reusing_fixtures
@given(st.floats(0, 0.99), st.booleans())
def test_damage_to_a_copy_is_refused_or_harmless(copy, tmp_path, share, is_cut):
    content = bytearray(copy.read_bytes())
    place = int(share * len(content))
    content[place] ^= 0x55
    (path := tmp_path / "damaged.pagelift").write_bytes(content[:place] if is_cut else content)
    try:
        opened = open_copy(path, tmp_path)
    except ProblemError:
        assert refusal(path, tmp_path) == Code.COPY_DAMAGED
    else:
        assert (opened.pages[0].unpack(), opened.scan.read_bytes()) == (sample_page(), b"the scan")


def assert_is_the_released_page(page):
    assert page.text == "Corrected heading\n\nCode\tItem\n007\tTea"
    assert (page.blocks[0].kind, page.corrected, page.words[0].corrected) == ("heading", True, True)


def test_a_copy_of_version_1_opens(tmp_path):
    copy = open_copy(RELEASED / "version-1.pagelift", tmp_path)
    assert (copy.name, copy.scan.read_bytes()[:4]) == ("order.png", b"\x89PNG")
    assert_is_the_released_page(copy.pages[0].unpack())


def test_a_store_of_version_1_opens(store, empty_home):
    empty_home.mkdir()
    shutil.copy(RELEASED / "version-1.sqlite", empty_home / "documents.sqlite")
    (entry,) = store.entries()
    (found,), damaged = store.load(entry.identity.digest)
    assert (entry.identity.name, entry.pages_with_work, damaged) == ("order.png", 1, 0)
    assert_is_the_released_page(found.page.unpack())

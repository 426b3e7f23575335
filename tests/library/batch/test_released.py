"""Templates and journals as releases wrote them."""

import shutil
from pathlib import Path

from pagelift._core.batch.journal import Journal
from pagelift._core.errors import Code
from pagelift._core.forms.alignment import Anchor
from pagelift._core.forms.templates import load_template

RELEASED = Path(__file__).parents[1] / "released"


def test_a_template_of_version_1_opens():
    total, ignored = load_template(RELEASED / "version-1.template.json").areas
    assert (total.name, total.box, ignored.name) == ("Total", (0.5, 0.8, 0.9, 0.9), "")


def migrated(home, content):
    (home / "batches").mkdir(parents=True)
    (old := home / "batches/current").write_bytes(content)
    Journal("batches/current").load()
    assert not old.exists()
    (journal := Journal("batches/current")).load()
    return journal


def test_a_journal_of_version_1_that_a_crash_cut_short_keeps_what_came_before(empty_home):
    journal = migrated(empty_home, (RELEASED / "version-1.journal").read_bytes()[:-3])
    assert (len(journal.plan.inputs), [item.name.stem for item in journal.records]) == (3, ["a"])


def test_a_journal_of_version_1_moves_into_sqlite(empty_home):
    journal = migrated(empty_home, (RELEASED / "version-1.journal").read_bytes())
    batch = journal.plan.batch
    assert (batch.formats, batch.destination, batch.pages) == (
        ("txt", "csv"),
        Path("/results"),
        ((1, 2),),
    )
    assert (batch.reading.method.quality, batch.reading.force_ocr) == ("fast", True)
    assert (batch.exporting.delimiter, batch.columns) == (";", ["Total"])
    assert [item.name.stem for item in journal.plan.inputs] == ["a", "b", "c"]
    (_, done), (_, failed) = journal.results()
    assert (done.state, done.values, done.remarks[0].warning) == ("done", ("12.50",), "read-poorly")
    assert (failed.state, failed.remarks[0].problem.code) == ("failed", Code.EMPTY)


def test_a_template_of_version_2_opens():
    template = load_template(RELEASED / "version-2.template.json")
    assert template.fields == {"Name": "text", "Date": "date", "Total": "number", "Paid": "tick"}
    assert template.printed[0].words[0].code == Anchor("Northwind", 0, 0).code


def released_journal(home, name):
    home.mkdir()
    shutil.copy(RELEASED / "version-1.batches.sqlite", home / "batches.sqlite")
    (journal := Journal(name)).load()
    ((_, result),) = journal.results()
    return journal.plan, {name: field.value for name, field in result.rows[0].fields.items()}


def test_a_batch_in_batches_sqlite_of_version_1_goes_on(empty_home):
    plan, values = released_journal(empty_home, "batches/current")
    assert (plan.batch.formats, plan.batch.pages_to_read(5)) == (("csv", "pdf"), [1, 2])
    assert (plan.batch.exporting.delimiter, plan.inputs[0].name) == (";", Path("claim.pdf"))
    assert values == {"Name": "Bob Stone", "Date": "14/03/2026", "Total": "12.50", "Paid": "☐"}


def test_a_watched_folder_in_batches_sqlite_of_version_1_goes_on(empty_home):
    plan, values = released_journal(empty_home, "batches/watching")
    assert (plan.watched, plan.batch.row_formats) == (Path("inbox"), ("xlsx",))
    assert (plan.batch.exporting.redact, values["total"]) == (("Ann Lee",), "120.00")

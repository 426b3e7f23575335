"""Batches on a real scheduler and real workers, all on loopback."""

import socket
import subprocess
import sys
import threading
from unittest import mock

import distributed
import pytest

from pagelift._core.cluster import connection, worker
from pagelift._core.errors import Code, ProblemError
from pagelift._core.ipc.protocol import ReadPage
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.source_file import SourceFile
from pagelift_app.cli.arguments import parse
from pagelift_app.cli.batch import queue_for
from tests.faults import wait_for
from tests.pages import scan, scanned_pdf

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="clusters are untested there")
PAGES = 12


@pytest.fixture
def archive(save):
    pages = [scan([f"Ledger page {n} of the archive", "Kept since May."]) for n in range(PAGES)]
    save(scanned_pdf(*pages), "in/long.pdf")
    save(scan(["A short note"]), "in/notes/note.png")
    save(b"%PDF-1.7 and no more", "in/broken.pdf")


def results_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def start_reading(tmp_path, *options):
    command = [sys.executable, "-m", "pagelift_app", "read", "in", "-o", "out", *options]
    return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8")


def test_workers_give_the_results_of_one_engine(pagelift, archive, tmp_path):
    formats = "-f", "txt", "-f", "json"
    alone = pagelift("read", "in", "-o", "one", *formats)
    shared = pagelift("read", "in", "-o", "two", *formats, "--workers", "2")
    assert (alone.returncode, shared.returncode) == (1, 1)
    assert shared.stderr.splitlines()[:-1] == alone.stderr.splitlines()[:-1]
    assert results_in(tmp_path / "two") == results_in(tmp_path / "one") != {}
    again = pagelift("read", "in", "-o", "two", *formats, "--workers", "2", "--skip-existing")
    assert "2 skipped" in again.stderr


def test_a_killed_worker_costs_no_page_and_no_copy_stays(cluster, archive, tmp_path):
    cluster.add_workers(2)
    with distributed.Client(cluster.address, set_as_default=False) as client:
        client.wait_for_workers(2, 60)
    reading = start_reading(tmp_path, "--scheduler", cluster.address)
    wait_for(lambda: cluster.copies_on(0) and cluster.copies_on(1))  # both work on the long file
    cluster.workers[0].kill()
    assert "2 of 3 files done, 1 failed" in reading.communicate()[1]
    text = (tmp_path / "out/long.txt").read_text("utf-8")
    assert [n for n in range(PAGES) if f"page {n} of" in text] == list(range(PAGES))
    wait_for(lambda: not cluster.copies_on(1))


def test_a_copy_goes_after_its_last_page_though_its_parcel_is_kept(monkeypatch):
    monkeypatch.setattr(worker, "_IDLE_SECONDS", 0)
    parcel = worker.Parcel(b"scan")
    with parcel.unpack() as path:
        with parcel.unpack() as same:
            assert same == path
        threading.Event().wait(0.1)
        assert path.read_bytes() == b"scan"
    wait_for(lambda: not path.exists())
    with parcel.unpack() as again:
        assert again.read_bytes() == b"scan"


def test_a_scheduler_that_dies_ends_the_batch_with_a_sentence(cluster, archive, tmp_path):
    cluster.add_workers(1)
    reading = start_reading(tmp_path, "--scheduler", cluster.address)
    wait_for(lambda: cluster.copies_on(0))
    cluster.scheduler.kill()
    said = reading.communicate()[1]
    assert reading.returncode == 3
    assert f"The cluster at {cluster.address} cannot be used" in said
    assert "Traceback" not in said
    assert not (tmp_path / "out/long.txt").exists()


def test_pages_fail_when_no_worker_comes_back(cluster, archive, tmp_path, monkeypatch):
    cluster.add_workers(1)
    with distributed.Client(cluster.address, set_as_default=False) as client:
        client.wait_for_workers(1, 60)
    monkeypatch.setattr(connection, "_WORKER_SECONDS", 2)
    with connection.connect_to_scheduler(cluster.address) as queue:
        cluster.workers[0].kill()
        job = queue.submit(ReadPage(SourceFile.at(tmp_path / "in/long.pdf"), 1, ReadOptions()))
        assert job.outcome.result(60).problem.code == Code.CLUSTER_FAILED


def test_workers_without_models_are_named_as_the_cause(pagelift, cluster, archive, tmp_path):
    cluster.add_workers(1, PAGELIFT_HOME=str(tmp_path / "empty"))
    command = "read", "in/long.pdf", "--scheduler", cluster.address
    done = pagelift(*command)
    assert (done.returncode, done.stderr.count("built-in models")) == (0, 1)
    done = pagelift(*command, "--language", "ru")
    assert done.returncode == 3
    assert "A worker of the cluster lacks model files" in done.stderr


def test_an_address_where_no_scheduler_runs(pagelift, archive):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        done = pagelift("read", "in", "--scheduler", address)
    assert done.returncode == 3
    assert f"The cluster at {address} cannot be used" in done.stderr


@pytest.fixture
def dialled(monkeypatch):
    """The addresses that Dask was given. Nothing is reached, and its worker is far away."""
    client = mock.MagicMock()
    client.return_value.nthreads.return_value = {"tcp://worker.invalid:1": 2}
    monkeypatch.setattr(distributed, "Client", client)
    monkeypatch.setattr(connection, "ClusterQueue", mock.MagicMock())
    return lambda: [call.args[0] for call in client.call_args_list]


def test_tls_without_certificates_is_not_dialled(dialled):
    options = parse(["read", "a.pdf", "--scheduler", "tls://head.invalid:8786"])
    with pytest.raises(ProblemError) as raised, queue_for(options):
        pass
    assert (dialled(), raised.value.problem.code) == ([], Code.CLUSTER_LACKS_KEYS)


@pytest.mark.parametrize("scheme", ["tcp://", "ws://", ""])
def test_another_machine_is_not_dialled_without_encryption(dialled, scheme):
    options = parse(["read", "a.pdf", "--scheduler", address := f"{scheme}head.invalid:8786"])
    with pytest.raises(ProblemError) as raised, queue_for(options):
        pass
    assert (dialled(), raised.value.problem.code) == ([], Code.CLUSTER_UNENCRYPTED)
    with queue_for(parse(["read", "a.pdf", "--scheduler", address, "--allow-unencrypted"])):
        assert dialled() == [address]


def test_a_scheduler_here_does_not_pass_documents_on_without_encryption(dialled):
    with (
        pytest.raises(ProblemError) as raised,
        connection.connect_to_scheduler("tcp://localhost:1"),
    ):
        pass
    assert raised.value.problem.values == {"address": "tcp://worker.invalid:1"}

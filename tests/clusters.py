"""A real scheduler and real workers, all on loopback."""

import contextlib
import json
import os
import subprocess
import sys

import psutil
import pytest

from tests.faults import wait_for

DASK = sys.executable, "-m", "dask"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Cluster:
    """Its workers each have a temporary folder of their own, as on other machines."""

    def __init__(self, folder, *tls):
        self._folder, self._tls, self.workers = folder, tls, []
        file = folder / "scheduler.json"
        options = "--host=127.0.0.1", "--port=0", "--dashboard-address=127.0.0.1:0", *tls
        self.scheduler = psutil.Popen(
            [*DASK, "scheduler", *options, "--no-dashboard", f"--scheduler-file={file}"], **QUIET
        )
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_workers(self, count, **variables):
        for number in range(count):
            (temporary := self._folder / f"worker-{number}").mkdir()
            options = "--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--nthreads=1"
            command = [*DASK, "worker", self.address, *options, "--no-nanny", "--no-dashboard"]
            command += self._tls
            environment = os.environ | {"TMPDIR": str(temporary)} | variables
            self.workers.append(psutil.Popen(command, env=environment, cwd=temporary, **QUIET))

    def copies_on(self, number):
        return list(self._folder.glob(f"worker-{number}/pagelift-*/scan"))

    def close(self):
        for process in (*self.workers, self.scheduler):
            if process.poll() is None:
                process.kill()
            process.wait()


@pytest.fixture
def cluster(home, tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()


@pytest.fixture
def tls_cluster(home, tmp_path_factory, monkeypatch):
    """A cluster with one worker, and the variables that the manual has the user set."""
    if sys.platform == "win32":
        pytest.skip("clusters are untested there")
    import distributed  # on demand, since it would slow the start of every run

    folder, made = tmp_path_factory.mktemp("cluster"), distributed.Security.temporary()
    (cert := folder / "cert.pem").write_text(made.tls_client_cert)
    (key := folder / "key.pem").write_text(made.tls_client_key)
    files = f"--tls-ca-file={cert}", f"--tls-cert={cert}", f"--tls-key={key}"
    with contextlib.closing(Cluster(folder, *files)) as started:
        assert started.address.startswith("tls://")
        started.add_workers(1)
        monkeypatch.setenv("DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION", "True")
        for name, path in {"CA_FILE": cert, "CLIENT__CERT": cert, "CLIENT__KEY": key}.items():
            monkeypatch.setenv(f"DASK_DISTRIBUTED__COMM__TLS__{name}", str(path))
        yield started

"""Starting a cluster on this machine, or joining the user's own."""

import contextlib
import ipaddress
import logging
import threading
from collections.abc import Iterator
from functools import partial

import dask
import distributed
from distributed.comm import get_address_host, parse_address

from pagelift._core.cluster import worker
from pagelift._core.cluster.queue import ClusterQueue, to_cluster_failure
from pagelift._core.errors import Code, ProblemError
from pagelift._core.files import to_printable
from pagelift._core.hardware import ENGINES_VARIABLE
from pagelift._core.ipc.client import Client

_CONNECT_SECONDS, _WORKER_SECONDS = 15, 120
_THREADS = 2  # for a worker, so that its engine decodes one page while it reads another
# No status pages: they are served without TLS, and name the tasks.
_PRIVATE = {"distributed.scheduler.http.routes": (), "distributed.worker.http.routes": ()}


@contextlib.contextmanager
def start_local_cluster(workers: int) -> Iterator[ClusterQueue]:
    with _silence_dask(), dask.config.set(_PRIVATE), contextlib.ExitStack() as stack:
        with _as_problem("127.0.0.1"):
            cluster = distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=_THREADS,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                # With a key made for this run. Otherwise any user here could run code in it.
                security=True,
                memory_limit=0,  # Dask does not see the engines' memory
                silence_logs=logging.CRITICAL,
                preload=[worker.__name__],
                env={ENGINES_VARIABLE: str(workers)},
            )
            stack.enter_context(cluster)
            client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
        yield ClusterQueue(client, stack.enter_context(Client()), "127.0.0.1", sends_files=False)


@contextlib.contextmanager
def connect_to_scheduler(
    address: str, *, allow_unencrypted: bool = False
) -> Iterator[ClusterQueue]:
    """Join the user's cluster. TLS is set in Dask's own configuration."""
    with _silence_dask(), contextlib.ExitStack() as stack:
        with _as_problem(address):
            if not allow_unencrypted:
                _check_private(address)
            _check_keys(address)
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            stack.enter_context(client).wait_for_workers(1, _WORKER_SECONDS)
            for worker_address in () if allow_unencrypted else client.nthreads():
                _check_private(worker_address)  # a scheduler on this machine passes documents on
        queue = ClusterQueue(client, stack.enter_context(Client()), address, sends_files=True)
        closed = threading.Event()
        stack.callback(closed.set)
        watch = partial(queue.watch_workers, _WORKER_SECONDS, closed)
        threading.Thread(target=watch, daemon=True).start()
        yield queue


def _check_private(address: str) -> None:
    """Refuse an address that is neither encrypted nor this machine's loopback."""
    scheme, _ = parse_address(address)
    host = get_address_host(address)
    is_loopback = host.lower() == "localhost"
    with contextlib.suppress(ValueError):  # it is a name
        is_loopback = ipaddress.ip_address(host).is_loopback
    if scheme not in ("tls", "wss") and not is_loopback:
        raise ProblemError(Code.CLUSTER_UNENCRYPTED, address=to_printable(address))


def _check_keys(address: str) -> None:
    """Refuse TLS without certificates, on which Dask's client would fail and then hang."""
    scheme, _ = parse_address(address)
    if scheme == "tls" and not distributed.Security().get_connection_args("client")["ssl_context"]:
        raise ProblemError(Code.CLUSTER_LACKS_KEYS, address=to_printable(address))


@contextlib.contextmanager
def _silence_dask() -> Iterator[None]:
    for name in ("distributed", "distributed.client"):  # failures reach the user as sentences
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        yield


@contextlib.contextmanager
def _as_problem(address: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise to_cluster_failure(address, error) from error

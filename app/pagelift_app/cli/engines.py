"""What reads a batch: one engine, or a cluster of them."""

import argparse
from contextlib import AbstractContextManager

from pagelift._core.errors import Code, ProblemError
from pagelift._core.ipc.client import Client, JobQueue


def queue_for(options: argparse.Namespace) -> AbstractContextManager[JobQueue]:
    if not (options.workers or options.scheduler):
        return Client()
    try:
        from pagelift._core.cluster import connection
    except ModuleNotFoundError as error:
        raise ProblemError(Code.CLUSTER_NOT_INSTALLED) from error
    if options.scheduler:
        return connection.at_scheduler(
            options.scheduler, allow_unencrypted=options.allow_unencrypted
        )
    return connection.on_this_machine(options.workers)

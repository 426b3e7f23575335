"""Answers that reach the window from a child process."""

import contextlib
import gc
import weakref

from pagelift._core.ipc.client import Client
from pagelift._core.ipc.protocol import CountPages, PageCount
from pagelift._core.sources.source_file import SourceFile
from pagelift_app.window.session.background import RENDERER, AsyncClient, TaskRunner
from tests.pages import scan


def test_a_finished_job_is_freed_without_a_collection(qtbot, save):
    request, answers = CountPages(SourceFile.at(save(scan()))), []
    with contextlib.ExitStack() as stack:
        gc.disable()
        stack.callback(gc.enable)
        renderer = AsyncClient(stack.enter_context(Client(RENDERER)), TaskRunner())
        first = weakref.ref(renderer.submit(request, answers.append))
        renderer.submit(request, answers.append)  # the queue's thread holds on to its latest job
        qtbot.waitUntil(lambda: len(answers) == 2, timeout=60_000)
        assert (answers, first()) == ([PageCount(1)] * 2, None)

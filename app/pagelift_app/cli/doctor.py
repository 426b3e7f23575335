"""`pagelift doctor`: what works on this machine, why not, and what to do."""

import platform
import time

from pagelift import __version__
from pagelift._client import Client
from pagelift._home import home
from pagelift._problems import Code, ProblemError
from pagelift._protocol import Diagnose, Diagnosis, PageRead, ReadPage, SourceFile
from pagelift._wording import describe, printable
from pagelift_app.cli import display, models
from pagelift_app.cli.terminal import Status
from pagelift_resources import SAMPLE


def run(*, retry: bool) -> Status:
    print(f"Pagelift {__version__}, Python {platform.python_version()}, {platform.platform()}")
    print(f"Data folder: {printable(home())}")
    print(f"Window: {display.obstacle() or 'ready'}")
    print("Models:", *models.listing(), sep="\n  ")
    print("Backends:", flush=True)
    works, verdict = _try_cpu()
    print(f"  cpu: {verdict}")
    print("  vulkan, end-to-end: not part of this version")
    return Status.DONE if works else Status.UNAVAILABLE


def _try_cpu() -> tuple[bool, str]:
    try:
        with Client() as engine:
            facts = engine.submit(Diagnose()).result(Diagnosis)
            started = time.monotonic()
            page = engine.submit(ReadPage(SourceFile.at(SAMPLE), 1)).result(PageRead).page
            seconds = time.monotonic() - started
    except ProblemError as error:
        if error.problem.code == Code.ENGINE_STOPPED:
            return False, "the engine does not run; set PAGELIFT_DEBUG=1 to see why, or reinstall."
        return False, describe(error.problem, SAMPLE.name)
    return bool(page.words), (
        f"read {len(page.words)} words of the sample in {seconds:.1f} s "
        f"({facts.runtime}, {facts.processor.threads} threads)"
    )

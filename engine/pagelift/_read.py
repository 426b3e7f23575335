"""Reading from Python."""

import logging
import os
from pathlib import Path

from pagelift._client import Client
from pagelift._document import Document
from pagelift._method import Backend, Method, Quality
from pagelift._problems import PageliftError, ProblemError
from pagelift._protocol import CountPages, PageCount, PageRead, ReadOptions, ReadPage, SourceFile
from pagelift._wording import describe, page_name, printable

_log = logging.getLogger("pagelift")


def read(
    path: str | os.PathLike[str],
    *,
    password: str | None = None,
    force_ocr: bool = False,
    backend: Backend = "auto",
    quality: Quality = "balanced",
) -> Document:
    """Read every page of a PDF or picture, in an engine process that ends with the call.

    Downloads the models if they are missing, unless HF_HUB_OFFLINE is set. Logs a warning if the
    end-to-end model has to stand in for the usual ones.
    Raises PageliftError if the file, or any page of it, cannot be read.
    """
    # Imported here, or every process of Pagelift would load HTTP and TLS as it starts.
    from pagelift._models import download, supply

    file = SourceFile.at(Path(path), password)
    name = subject = printable(file.path.name)
    wish = Method(backend=backend, quality=quality)
    pages = []
    try:
        with Client() as engine:
            count = engine.submit(CountPages(file)).result(PageCount).count
            method = supply.provide(wish, download.fetch, _log.warning)
            options = ReadOptions(method=method, force_ocr=force_ocr)
            for number in range(1, count + 1):
                subject = page_name(name, number, count)
                pages.append(engine.submit(ReadPage(file, number, options)).result(PageRead).page)
    except ProblemError as error:
        message = describe(error.problem, subject)
        if error.problem.code in download.FAILURES:
            message += "\n" + download.manual_steps(supply.missing_for(wish))
        raise PageliftError(message, error.problem.code.value) from None
    return Document(source=name, pages=tuple(pages))

"""Reading from Python."""

import os
from pathlib import Path

from pagelift._client import Client
from pagelift._document import Document
from pagelift._models import download, store
from pagelift._problems import PageliftError, ProblemError
from pagelift._protocol import CountPages, PageCount, PageRead, ReadOptions, ReadPage, SourceFile
from pagelift._wording import describe, page_name, printable


def read(
    path: str | os.PathLike[str], *, password: str | None = None, force_ocr: bool = False
) -> Document:
    """Read every page of a PDF or picture, in an engine process that ends with the call.

    Downloads the models if they are missing, unless HF_HUB_OFFLINE is set.
    Raises PageliftError if the file, or any page of it, cannot be read.
    """
    file = SourceFile.at(Path(path), password)
    name = subject = printable(file.path.name)
    options = ReadOptions(force_ocr=force_ocr)
    pages = []
    try:
        with Client() as engine:
            count = engine.submit(CountPages(file)).result(PageCount).count
            download.fetch(store.missing())
            for number in range(1, count + 1):
                subject = page_name(name, number, count)
                pages.append(engine.submit(ReadPage(file, number, options)).result(PageRead).page)
    except ProblemError as error:
        message = describe(error.problem, subject)
        if error.problem.code in download.FAILURES:
            message += "\n" + download.manual_steps(store.missing())
        raise PageliftError(message, error.problem.code.value) from None
    return Document(source=name, pages=tuple(pages))

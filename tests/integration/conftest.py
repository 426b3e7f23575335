import pytest

from pagelift._core.api.document import Document
from pagelift._core.sources.source_file import SourceFile


@pytest.fixture
def document(read, save):
    """What `pagelift.read` gives, from the tests' one engine."""

    def document(content, name=None, pages=(1,), password=None):
        path = save(content, name)
        read_pages = tuple(read(path, number, password) for number in pages)
        return Document(path.name, read_pages, SourceFile.at(path, password))

    return document

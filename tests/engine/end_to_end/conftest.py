import pytest

from pagelift._core.ipc.client import Client
from tests.app.cli.conftest import pagelift  # noqa: F401


@pytest.fixture
def engine(end_to_end_home):
    with Client() as client:
        yield client

import pytest

from pagelift._client import Client
from tests.cli.conftest import pagelift  # noqa: F401
from tests.end_to_end.fixtures import end_to_end_home  # noqa: F401


@pytest.fixture
def engine(end_to_end_home):  # noqa: F811
    with Client() as client:
        yield client

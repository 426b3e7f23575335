import pytest


@pytest.fixture(autouse=True)
def models_installed():
    """Each stage is driven with painted or made-up input, so these tests need no models."""

import shutil

import pytest


@pytest.fixture(autouse=True)
def models_installed(home):
    """Many tests here start an engine of their own."""


@pytest.fixture
def new_machine(home, empty_home):
    """The models, and nothing derived from them."""
    shutil.copytree(home / "models", empty_home / "models")
    return empty_home

"""Where Pagelift keeps its state."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    if chosen := os.environ.get("PAGELIFT_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("pagelift", appauthor=False)

"""`pagelift`, with the engine that keeps its results."""

import sys
from unittest.mock import patch

from pagelift._core.ipc.client import Client
from pagelift_app.cli import main, read
from tests.benchmarks.measure import kept

if __name__ == "__main__":
    with patch.object(read, "queue_for", lambda _: Client(kept.ENGINE)):
        sys.exit(main.main())

"""How the time for a typed table without rules grows with its cells, in processor time.

python -m tests.benchmarks.table_growth
"""

import tempfile
import time
from pathlib import Path

from pagelift._core.ipc.protocol import ReadPage
from pagelift._core.read_options import Method, ReadOptions
from pagelift._core.sources.source_file import SourceFile
from pagelift_engine.service.requests import Service
from tests.pages import typed_numerals


def seconds(service, folder, rows, columns):
    path = Path(folder, f"{rows}x{columns}.pdf")
    typed_numerals(rows, columns).parent.save(path)
    request = ReadPage(SourceFile.at(path), 1, ReadOptions(method=Method(backend="cpu")))
    started = time.process_time()
    (table,) = service.handle(request, lambda _: None).page.tables
    assert (table.rows, table.columns) == (rows, columns)
    return time.process_time() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        service = Service()
        seconds(service, folder, 5, 5)  # loads the models
        small, large = seconds(service, folder, 60, 10), seconds(service, folder, 200, 30)
    print(f"{small:.1f} s for 60 × 10, {large:.1f} s for 200 × 30: {large / small:.1f}×")

"""The most memory that a command and all its processes hold together.

    .venv/bin/python tests/benchmarks/memory.py .venv/bin/pagelift read CORPUS/pages -o OUT

It adds up resident sizes, so what the processes share counts once for each.
"""

import contextlib
import sys
import time

import psutil

from long_documents import megabytes

if __name__ == "__main__":
    command, totals = psutil.Popen(sys.argv[1:]), []
    while command.poll() is None:
        with contextlib.suppress(psutil.Error):
            totals.append(megabytes(command))
        time.sleep(0.01)
    quarters = [max(totals[i * len(totals) // 4 : (i + 1) * len(totals) // 4]) for i in range(4)]
    print(f"Peak {max(totals):.0f} MB; by quarter of the run:", *(f"{q:.0f}" for q in quarters))

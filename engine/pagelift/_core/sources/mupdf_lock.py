"""MuPDF keeps its caches and warnings for the whole process, so threads must take turns with it."""

import threading

MUPDF = threading.RLock()

"""The engine process. It is a program, with no interface but its pipes."""

import os

# onnxruntime's official builds report to Microsoft unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Our matrices are tiny, and idle BLAS threads would spin on the cores that the models need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

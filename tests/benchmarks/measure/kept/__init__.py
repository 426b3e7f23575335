"""The real command line and engine, except that the slow stages remember their results."""

COMMAND_LINE = f"{__name__}.command_line"
ENGINE = f"{__name__}.engine"
# The environment variables that tell the engine where to keep them, and for which read options.
STORE, OPTIONS = "PAGELIFT_KEPT_STORE", "PAGELIFT_KEPT_OPTIONS"

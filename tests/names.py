import sys

MARKUP = "&amp;" if sys.platform == "win32" else "<i>"
"""For a file's name, which must be shown as it is. Windows allows no angle brackets in one."""

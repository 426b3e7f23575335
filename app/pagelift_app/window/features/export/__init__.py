"""Exported files, project files and the clipboard."""

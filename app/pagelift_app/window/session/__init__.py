"""The window's state and services: open documents, commands, settings, child processes."""

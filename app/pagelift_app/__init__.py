"""The window and the command line. They are programs; nothing here is for import."""

"""The command line. It loads Qt only to open the window."""

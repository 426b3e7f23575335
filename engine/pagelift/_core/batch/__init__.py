"""Reading many files unattended, for the command line and the window alike."""

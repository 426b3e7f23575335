"""What the user can do, a folder for each kind of work."""

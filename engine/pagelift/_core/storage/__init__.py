"""What outlasts a window: the store on this computer, and project files for another."""

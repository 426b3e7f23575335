"""What outlasts a window: the store on this computer, and `.pagelift` copies for another."""

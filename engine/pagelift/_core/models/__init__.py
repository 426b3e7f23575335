"""Getting the model files onto this machine. Fetching is kept apart from reading."""

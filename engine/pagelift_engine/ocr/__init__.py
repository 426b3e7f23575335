"""The models that find and read lines, which the first three stages use."""

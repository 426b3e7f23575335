"""Settling which of the detected marks are real, and writing them into the lines."""

"""Talking to child processes: the messages, the queue, and both ends of the pipe."""

"""Answering requests: decoding the page, and handing it to a reader."""

"""The kinds of document. Each puts parts together and returns the Typst code of the whole."""

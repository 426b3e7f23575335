"""Text as XML can hold it."""

import re

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """A PDF's own text, or a pasted word, may hold characters that XML has no way to write."""
    return _FORBIDDEN.sub("\ufffd", text)

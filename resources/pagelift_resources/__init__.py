"""Icons, and a sample scan that `installer/make_sample.py` draws."""

from pathlib import Path

ICONS = Path(__file__).parent / "icons"
SAMPLE = Path(__file__).parent / "sample.pdf"

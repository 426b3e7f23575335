"""Icons, translations, and the sample scan and blank font that scripts in `installer` draw."""

from pathlib import Path

ICONS = Path(__file__).parent / "icons"
TRANSLATIONS = Path(__file__).parent / "translations"
SAMPLE = Path(__file__).parent / "sample.pdf"
BLANK_FONT = Path(__file__).parent / "blank.ttf"
NOTICES = Path(__file__).parent / "notices.txt"

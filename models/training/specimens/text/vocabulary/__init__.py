"""The labels and terms that office papers print, in one file for each language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from training.specimens.text.chance import alternatives


@dataclass(frozen=True)
class Vocabulary:
    labels: dict[str, list[str]]
    terms: dict[str, list[str]]


@cache
def vocabulary_of(language: str, *, is_swiss: bool = False) -> Vocabulary:
    """Return the choices for each key of `en.toml`. The Swiss write ss for ß."""
    text = Path(__file__).with_name(f"{language}.toml").read_text("utf-8")
    tables = tomllib.loads(text.replace("ß", "ss") if is_swiss else text)
    labels, terms = (
        {key: alternatives(choices) for key, choices in tables[name].items()}
        for name in ("labels", "terms")
    )
    return Vocabulary(labels, terms)

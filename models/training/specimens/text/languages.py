"""What running text needs to know of each language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pagelift._core.lexicon.letters import ACCENTED
from training.specimens.text.chance import alternatives

LANGUAGES: tuple[str, ...] = (*ACCENTED, "zh")


@dataclass(frozen=True)
class Language:
    """One table of `languages.toml`, which explains the keys."""

    quotes: list[str]
    single_letters: str
    elisions: list[str]
    abbreviations: list[str]
    trades: list[str]
    trade_order: str
    coarse: str
    common: list[str]


@cache
def language_of(code: str) -> Language:
    table = _tables().get(code, _tables()["en"])
    return Language(
        quotes=alternatives(table["quotes"]),
        single_letters=table.get("single_letters", ""),
        elisions=alternatives(table.get("elisions", "")),
        abbreviations=alternatives(table["abbreviations"]),
        trades=alternatives(table["trades"]),
        trade_order=table.get("trade_order", "{name} {trade}"),
        coarse=table.get("coarse", ""),
        common=table.get("common", "").split(),
    )


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))

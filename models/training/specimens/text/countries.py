"""How each country writes addresses, firms, telephone numbers and money."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from training.specimens.text.chance import Urn, alternatives, favouring_first


@dataclass(frozen=True, eq=False)
class Country:
    """A country as the writers of one language know it. The folder `countries` explains the keys."""

    language: str
    code: str
    names: str
    currency: str
    domain: str
    signs: Urn[str]
    legal_forms: Urn[str]
    streets: list[str]
    address: list[str]
    cities: list[str]
    phone: list[str]
    bban: str
    tax: list[str]
    tax_check: str

    @property
    def locale(self) -> str:
        return f"{self.language}_{self.code}"


def drawn_country(language: str, random: Random) -> Country:
    return countries_of(language).draw(random)


@cache
def countries_of(language: str) -> Urn[Country]:
    """Return the countries that write the language, weighted by their share of its papers."""
    tables = tomllib.loads(Path(__file__).with_name("countries.toml").read_text("utf-8"))
    return Urn(
        {
            _country(language, code, table): float(table.get("share", 1))
            for code, table in tables.get(language, tables["en"]).items()
        }
    )


def _country(language: str, code: str, table: dict[str, str]) -> Country:
    return Country(
        language=language,
        code=code,
        names=table.get("names", f"{language}_{code}"),
        currency=table.get("currency", "EUR"),
        domain=table.get("domain", code.lower()),
        signs=favouring_first(alternatives(table.get("signs", "€"))),
        legal_forms=favouring_first(alternatives(table["legal_forms"])),
        streets=alternatives(table["streets"]),
        address=alternatives(table["address"]),
        cities=alternatives(table["cities"]),
        phone=alternatives(table["phone"]),
        bban=table.get("bban", ""),
        tax=alternatives(table["tax"]),
        tax_check=table.get("tax_check", ""),
    )

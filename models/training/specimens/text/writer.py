"""The text of one document, in one language and with one set of habits."""

import datetime
from decimal import Decimal
from random import Random

from training.specimens.text.alphabet import letters_of
from training.specimens.text.amounts import drawn_amount_habit
from training.specimens.text.countries import drawn_country
from training.specimens.text.dates import DateForm, DateHabit, drawn_day
from training.specimens.text.identifiers import drawn_code, drawn_iban, drawn_tax_number
from training.specimens.text.languages import LANGUAGES
from training.specimens.text.parties import Parties
from training.specimens.text.vocabulary import vocabulary_of
from training.specimens.text.word_stock import word_stock

__all__ = ["LANGUAGES", "Writer"]

_CHINESE_SAMPLE = "发票金额合计账户银行日期税〇，。（）"


class Writer:
    """Writes in one of LANGUAGES. All chance comes from `random`, so a seed fixes the text."""

    def __init__(self, language: str, random: Random) -> None:
        if language not in LANGUAGES:
            raise ValueError(f"There are no specimens in {language!r}.")
        self._random = random
        self._country = drawn_country(language, random)
        self._vocabulary = vocabulary_of(language)
        self._labels = {key: random.choice(of) for key, of in self._vocabulary.labels.items()}
        self._amounts = drawn_amount_habit(self._country, random)
        self._dates = DateHabit(self._country, random)
        self._parties = Parties(self._country, random)
        self.language = language
        self.country = self._country.code
        self.currency = self._country.currency
        self.letters = _CHINESE_SAMPLE if language == "zh" else letters_of(language)

    def label(self, key: str) -> str:
        """Return this writer's wording of a label, with placeholders such as {number} left in."""
        return self._labels[key]

    def term(self, key: str) -> str:
        return self._random.choice(self._vocabulary.terms[key])

    def terms(self, key: str) -> list[str]:
        return list(self._vocabulary.terms[key])

    def words(self, least: int, most: int) -> str:
        """Write running words in lower case, without punctuation."""
        urn = word_stock(self.language).running
        return " ".join(urn.draw(self._random) for _ in range(self._random.randint(least, most)))

    def title(self, least: int = 1, most: int = 4) -> str:
        """Write content words as in a heading or a row's label."""
        urn = word_stock(self.language).content
        count = self._random.randint(least, most)
        return " ".join(urn.draw(self._random) for _ in range(count)).capitalize()

    def sentence(self) -> str:
        return self.words(6, 20).capitalize() + "."

    def paragraph(self, least: int, most: int) -> str:
        """Write between `least` and `most` sentences."""
        sentences = [self.sentence() for _ in range(self._random.randint(least, most))]
        return ("" if self.language == "zh" else " ").join(sentences)

    def person(self) -> str:
        return self._parties.person()

    def company(self) -> str:
        return self._parties.company()

    def address(self) -> list[str]:
        """Write the lines of a postal address, without the addressee."""
        return self._parties.address()

    def city(self) -> str:
        return self._parties.city()

    def phone(self) -> str:
        return self._parties.phone()

    def email(self, owner: str) -> str:
        return self._parties.email(owner)

    def website(self, owner: str) -> str:
        """Write a web address on the same host as the owner's mail."""
        return self._parties.website(owner)

    def iban(self) -> str | None:
        """Write a valid IBAN in groups of four, or return None where the country has none."""
        return drawn_iban(self._country, self._random)

    def tax_number(self) -> str:
        return drawn_tax_number(self._country, self._random)

    def code(self) -> str:
        """Write a reference, an order number or a part number."""
        return drawn_code(self._random)

    def product(self) -> str:
        """Name an article in one to seven words."""
        return self.term("products")

    def day(self) -> datetime.date:
        return drawn_day(self._random)

    def date(self, day: datetime.date, form: DateForm = "numeric") -> str:
        return self._dates.written(day, form)

    def number(self, value: Decimal | int, places: int = 2) -> str:
        """Write a number, rounding halves away from zero. Any spaces in it are no-break spaces."""
        return self._amounts.number(value, places)

    def money(self, value: Decimal | int, places: int = 2) -> str:
        return self._amounts.money(value, places)

    def percent(self, value: Decimal | int, places: int = 0) -> str:
        """Write a percentage: 19 gives 19%."""
        return self._amounts.percent(value, places)

    def line(self) -> str:
        """Write any one line that a page could hold, of at most 60 characters."""
        return self.sentence()[:60].strip()

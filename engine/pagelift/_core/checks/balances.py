"""Running balances: each is the one before it, with what was paid in and out since."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise, product
from typing import NamedTuple

from pagelift._core.checks import labels
from pagelift._core.checks.equations import Equation, Term
from pagelift._core.checks.numerals import Numerals, digits, evidence

_REACH = 3  # columns of numbers on either side of a balance, in which its movements may stand
_STEPS_TRIED = 12
_EVIDENCE = 5  # digits that must agree
_LEAST_SHARE = 1 / 3  # one misread balance spoils two steps of three


class _Step(NamedTuple):
    """From the row of one balance to that of the next, which may stand above it."""

    before: int
    after: int

    @property
    def rows(self) -> range:
        return range(self.after, self.before, -1 if self.after > self.before else 1)


class _Movement(NamedTuple):
    column: int
    sign: int
    side: tuple[int, str] | None = None
    """A column, and the text in it, such as `DR`, that turns the sign round."""


def running_balances(numerals: Numerals) -> dict[int, list[Equation]]:
    """By the column of the balance."""
    found = {}
    summaries = {row for row in numerals.rows if _is_summary(numerals.label(row))}
    sides = _sides(numerals)
    for index, column in enumerate(numerals.columns):
        others = [
            c for c in numerals.columns[max(0, index - _REACH) : index + _REACH + 1] if c != column
        ]
        ledger = _Ledger(numerals, column, summaries)
        if equations := ledger.equations(others, sides):
            found[column] = equations
    return found


class _Ledger:
    def __init__(self, numerals: Numerals, column: int, summaries: set[int]) -> None:
        self._numerals, self._column, self._summaries = numerals, column, summaries

    def equations(self, others: Sequence[int], sides: Sequence[tuple[int, str]]) -> list[Equation]:
        rows = [row for row in self._numerals.rows if (row, self._column) in self._numerals.cells]
        downward = [_Step(*pair) for pair in pairwise(rows)]
        newest_first = [_Step(after, before) for before, after in downward]
        choices = list(_choices(others, sides))
        best: tuple[int, Sequence[_Step], Sequence[_Movement]] = (0, (), ())
        for steps in (downward, newest_first):
            tried = steps[:_STEPS_TRIED]
            changes = [self._change(step) for step in tried]
            moved = {m: [self._moved(step, m) for step in tried] for m in set().union(*choices)}
            for choice in choices:
                sums = map(sum, zip(*(moved[movement] for movement in choice), strict=True))
                met = [
                    own for own, total in zip(changes, sums, strict=True) if own and own == total
                ]
                if len(met) > best[0] and evidence(met) >= _EVIDENCE:
                    best = len(met), steps, choice
        found = [self._equation(step, best[2]) for step in best[1]]
        if sum(equation.holds for equation in found) < _LEAST_SHARE * len(found):
            return []
        return found

    def _equation(self, step: _Step, movements: Sequence[_Movement]) -> Equation:
        def over(rows: Sequence[int]) -> Equation:
            terms = [Term((row, m.column), self._sign(row, m)) for row in rows for m in movements]
            before = Term((step.before, self._column))
            return Equation(self._numerals, (step.after, self._column), [before, *terms])

        # A row of totals moves nothing, but a payee may be called Total too.
        equation = over(step.rows)
        if not equation.holds and not self._summaries.isdisjoint(step.rows):
            without = over([row for row in step.rows if row not in self._summaries])
            return min(without, equation, key=lambda own: digits(own.difference))
        equation.is_certain = True
        return equation

    def _change(self, step: _Step) -> Decimal:
        at = self._numerals.at
        return at(step.after, self._column) - at(step.before, self._column)

    def _moved(self, step: _Step, movement: _Movement) -> Decimal:
        rows = (row for row in step.rows if row not in self._summaries)
        amounts = (self._sign(r, movement) * self._numerals.at(r, movement.column) for r in rows)
        return sum(amounts, Decimal())

    def _sign(self, row: int, movement: _Movement) -> int:
        side = movement.side
        is_turned = side and self._numerals.words[row].get(side[0]) == side[1]
        return -movement.sign if is_turned else movement.sign


def _choices(
    columns: Sequence[int], sides: Sequence[tuple[int, str]]
) -> Iterator[tuple[_Movement, ...]]:
    """The simplest first."""
    yield from ((_Movement(*own),) for own in product(columns, (1, -1), (None, *sides)))
    for pair, signs in product(combinations(columns, 2), product((1, -1), repeat=2)):
        yield tuple(map(_Movement, pair, signs))


def _sides(numerals: Numerals) -> list[tuple[int, str]]:
    """Each column that only ever says one of two things, with one of them."""
    texts: dict[int, set[str]] = {}
    for row in numerals.rows:
        for column, text in numerals.words[row].items():
            texts.setdefault(column, set()).add(text)
    return [(column, min(own)) for column, own in texts.items() if len(own) <= 2]


def _is_summary(label: str) -> bool:
    return bool(labels.TOTAL.search(label) or labels.BALANCE.search(label))

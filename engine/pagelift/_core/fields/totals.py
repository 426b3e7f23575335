"""The total, the tax, the net amount and the amount due, which prove one another."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from pagelift._core.document.fields import Field, FieldName
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Word
from pagelift._core.fields.amounts import Amount, find_rival_values
from pagelift._core.fields.scorer import Candidate, Choice, Chooser, add_rival_clues, true_clues
from pagelift._core.fields.sums import MOST_CANDIDATES, Parts, Sums, size_of
from pagelift._core.fields.taxes import list_net_candidates, list_tax_candidates
from pagelift._core.fields.text_rows import TextRow

_TELLING = "is final", "is payable", "labelled_sum", "labelled_tax", "ends run", "fits"
# How clues begin that confirm a value's digits. Without one it is doubtful, however likely.
_PROOFS_OF_TOTAL = (
    "ends run", "less ", "plus change", "plus previous", "items_add_up", "holds_rate", "restated",
)  # fmt: skip
_PROOFS_OF_TAX = "leaves", "fits", "in_run", "zero", "restated"
_PROOFS_OF_DUE = "ends run", "less previous", "plus paid", "zero"
_PROVEN_FROM = 0.95  # of read receipts' amounts with a chance from 0.9 to this, a tenth are wrong


def find_totals(
    rows: Sequence[TextRow], amounts: Sequence[Amount], choose: Chooser
) -> tuple[Amount | None, dict[str, Field]]:
    """Return the total's amount, and the fields, each with the total's printed sign.

    An unproven total or tax gives way to another reading of its digits that the sums prove.
    Whatever that changes is marked, since one of several readings may fit by chance.
    """
    total, fields = _choose_totals(Sums(rows, amounts), choose)
    unproven = (name for name in ("total", "tax") if name in fields and fields[name].doubtful)
    for name in unproven:
        for reread in _reread(amounts, fields[name]):
            other_total, others = _choose_totals(Sums(rows, reread), choose)
            field = others.get(name)
            if field and not field.doubtful and field.quad == fields[name].quad:
                return other_total, {
                    key: other if other == fields.get(key) else replace(other, doubtful=True)
                    for key, other in others.items()
                }
    return total, fields


def _reread(amounts: Sequence[Amount], field: Field) -> Iterator[list[Amount]]:
    """Yield the amounts with each other reading of the one that gave the field."""
    for amount in amounts:
        if (amount.span.row.page.number, amount.span.box.quad) == (field.page, field.quad):
            for value in find_rival_values(amount):
                yield [a._replace(value=value) if a is amount else a for a in amounts]


def _choose_totals(sums: Sums, choose: Chooser) -> tuple[Amount | None, dict[str, Field]]:

    def choose_field(
        name: FieldName, candidates: Iterable[Candidate[Parts]]
    ) -> Choice[Parts] | None:
        return choose(name, add_rival_clues(candidates, *_TELLING))

    total = choose_field("total", _list_total_candidates(sums))
    tax = choose_field("tax", list_tax_candidates(sums, total))
    if not total:
        return None, {"tax": _make_field(tax, 1, is_confirmed=False)} if tax else {}
    sign, is_sure = _find_sign(sums, total), _is_proven(total, _PROOFS_OF_TOTAL)
    # In a row of net, tax and total, a smudge on the last leaves the first to be taken for it.
    is_sure &= not any(map(_is_doubtful_numeral, total.source[-1].span.after.words))
    is_sure &= not any(map(_is_doubtful_numeral, total.source[0].span.fragments))
    fields = {"total": _make_field(total, sign, is_sure)}
    if tax:
        is_tax_sure = is_sure and _is_proven(tax, _PROOFS_OF_TAX)
        fields["tax"] = _make_field(tax, sign, is_tax_sure)
        if net := choose_field("net", list_net_candidates(sums, total, tax)):
            fields["net"] = _make_field(net, sign, is_tax_sure and net.is_sure)
    if due := choose_field("amount_due", _list_due_candidates(sums, total)):
        if due.value == total.value:
            fields["amount_due"] = _make_field(due, sign, is_sure and due.is_sure)
        else:  # a customer who has paid too much is owed money
            sign = -1 if due.source[0].value < 0 else sign
            fields["amount_due"] = _make_field(due, sign, _is_proven(due, _PROOFS_OF_DUE))
    return total.source[0], fields


def _list_total_candidates(sums: Sums) -> Iterator[Candidate[Parts]]:
    yield from (sums.make_candidate((amount,)) for amount in sums.likely)
    # Net and tax may lead straight to a deposit or an old balance, and then to what is due.
    for run in sums.arithmetic.runs[-MOST_CANDIDATES:]:
        first, *rest = run.terms
        parts = (first, *(term for term in rest if "tax" in term.roles))
        has_account = any(term.roles & {"paid", "cash", "previous"} for term in rest)
        if has_account and parts[1:] and not sums.arithmetic.places(size_of(parts)):
            yield sums.make_candidate(parts)
    # The old balance may also stand above them.
    nets = [a for a in sums.likely if "net" in a.roles and not a.is_under_label]
    taxes = [a for a in sums.amounts if "tax" in a.roles and not a.is_under_label]
    if nets and taxes and not sums.arithmetic.places(size_of(last := (nets[-1], taxes[-1]))):
        candidate = sums.make_candidate(last)
        if any(clue.startswith(("plus previous", "less paid")) for clue in candidate.clues):
            yield candidate


def _list_due_candidates(sums: Sums, total: Choice[Parts]) -> Iterator[Candidate[Parts]]:
    size = Decimal(total.value)
    after_total = {
        run.result
        for run in sums.arithmetic.runs
        if size in (size_of(run.terms[:1]), size_of(run.terms[:2]))
    }
    for amount in sums.likely:
        clues = true_clues(
            is_total=total.source == (amount,),
            as_total=abs(amount.value) == size,
            over_total=abs(amount.value) > size,
            follows_total=amount in after_total,
        )
        yield sums.make_candidate((amount,), *clues)


def _find_sign(sums: Sums, total: Choice[Parts]) -> int:
    """Return the sign of the total's first mention. A later line may show it paid, reversed."""
    mentions = (amount for amount in sums.labelled if abs(amount.value) == Decimal(total.value))
    first = next(mentions, total.source[0])
    is_speck = -first.value in find_rival_values(first)[:1]  # its next reading has no minus
    return -1 if first.value < 0 and not is_speck else 1


def _is_proven(choice: Choice[Parts], proofs: tuple[str, ...]) -> bool:
    return choice.chance >= _PROVEN_FROM and any(clue.startswith(proofs) for clue in choice.clues)


def _is_doubtful_numeral(word: Word) -> bool:
    return word.doubtful and any(map(str.isdigit, word.text))


def _make_field(choice: Choice[Parts], sign: int, is_confirmed: bool) -> Field:
    value = sign * Decimal(choice.value) + 0  # adding turns -0 into 0
    spans = [part.span for part in choice.source]
    first = spans[0].as_field(f"{value:.2f}", is_confirmed=is_confirmed)
    boxes = [span.box for span in spans if span.row.page.number == first.page]
    text = " + ".join(span.text for span in spans)
    return replace(first, text=text, quad=Box.union(boxes).quad)

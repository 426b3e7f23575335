"""The words that name a row as a total, a balance or a tax. Sums are also found without them."""

import re

_CARRIED = (
    r"(?:carried|brought) (?:forward|fwd|over|down)|balance (?:forward|fwd)|[bc]/(?:f|fwd|d)"
    r"|(?:ü|u|ue)bertrag|vortrag|[àa] reporter|^report$|suma y sigue|suma anterior|a riportare"
    r"|riporto|a transportar|^transporte?$|z przeniesienia|do przeniesienia|перенос"
    r"|承前页|过次页|承上页|转下页|前頁繰越|次頁繰越"
)
_TOTAL = (
    r"(?:sub|sous)?-?tota(?:l[es]?|al|ux|lt)|\w*summe|sum|summa|suma|somma|gesamt\w*|insgesamt"
    r"|(?:end|rechnungs|netto|brutto)betrag|(?:amount|balance) due|to pay|net [àa] payer|razem"
    r"|celkem|yhteensä|i alt|toplam|jumlah|итого|всего|합계|소계"
)
_BALANCE = r"balance|\w*saldo|kontostand|solde|остаток"
_TAX = r"tax|vat|[gh]st|sst|mwst|ust|\w*steuer|tva|iva|btw|moms|ндс"


def _any_of(words: str, unspaced: str = "(?!)") -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)|{unspaced}", re.IGNORECASE)


CARRIED = _any_of(_CARRIED)
TOTAL = _any_of(f"{_TOTAL}|{_CARRIED}", "[合小总總共] ?[计計]|总额")
BALANCE = _any_of(_BALANCE, "余额|残高")
TAX = _any_of(_TAX, "税")

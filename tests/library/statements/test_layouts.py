"""The ways in which banks set out entries, signs and dates."""

import pytest

from pagelift._core.statements.finder import find_statement
from tests.statements import entries_of, pages_from

SAME_THREE = [("2026-03-02", "-1200.50"), ("2026-03-02", "80.00"), ("2026-03-14", "-12.03")]
LAYOUTS = {
    "columns, with a day's first date and last balance": """
        1 March to 31 March 2026
        Date     Details            Paid out   Paid in    Balance
        1 Mar    Brought forward                         1,000.00
        2 Mar    DD Ash Lane Rent
                 MARCH              1,200.50
                 CR Birch Ltd                    80.00     120.50 OD
        14 Mar   Total Fuel            12.03               132.53 OD
        """,
    "letters for the sides": """
        Kontoauszug vom 31.03.2026
        Bu-Tag  Wert    Vorgang                       Betrag
                        alter Kontostand          2.000,00 H
        02.03.  01.03.  Miete Eschenweg           1.200,50 S
        02.03.  02.03.  Gutschrift Birke             80,00 H
        14.03.  14.03.  Kartenzahlung                12,03 S
                        neuer Kontostand            867,47 H
        """,
    "dates that look like amounts, and a debt among the debits": """
        du 28 février 2026 au 31 mars 2026
        Date   Opération            Valeur       Débit     Crédit
               Ancien solde                     100,00
        02.03  Loyer                02.03     1 200,50
        02.03  Virement reçu        03.03                   80,00
        14.03  Carte                14.03        12,03
               Total des opérations           1 212,53      80,00
               Solde débiteur au 31.03.2026   1 232,53
        """,
    "points in dates and in amounts": """
        Auszug 01.03.2026 - 31.03.2026
        Datum  Text           Belastung   Gutschrift   Valuta     Saldo
               Saldovortrag                                    2'000.00
        02.03  Miete           1'200.50                02.03     799.50
        02.03  Eingang                         80.00   02.03     879.50
        14.03  Karte              12.03                14.03     867.47
        """,
    "no signs, but a running balance": """
        Date         Description       Amount     Balance
        01/03/2026   Opening balance             2,000.00
        02/03/2026   Rent            1,200.50      799.50
        02/03/2026   Birch              80.00      879.50
        14/03/2026   Fuel               12.03      867.47
        """,
    "a minus that stands far from its digits": """
        Date         Description      Amount        Balance
                     Opening balance               1,000.00
        2026-03-02   Rent          -  1,200.50   -   200.50
        2026-03-02   Birch               80.00   -   120.50
        2026-03-14   Fuel          -     12.03   -   132.53
        """,
    "a balance's minus that stands nearer to the amount": """
        Date         Description      Debit    Credit     Balance
                     Opening balance                     1,000.00
        2026-03-02   Rent          1,200.50 -              200.50
        2026-03-02   Birch                      80.00 -    120.50
        2026-03-14   Fuel             12.03 -              132.53
        """,
    "a lost heading over the balances": """
        Date         Description     Credit     Debit
                     Opening balance                     2,000.00
        2026-03-02   Rent                    1,200.50      799.50
        2026-03-02   Birch            80.00                879.50
        2026-03-14   Fuel                       12.03      867.47
        """,
    "dates that wrap, beside value dates": """
        Auszug 01.03.2026 - 31.03.2026
        Datum      Valuta     Text          Betrag       Saldo
                              Anfangssaldo            2.000,00
        2. März    2. März    Miete
        2026       2026       Eschenweg
                              März       -1.200,50      799,50
        2. März    2. März    Birke
        2026       2026       Nr. A
                              Danke          80,00      879,50
        14. März   14. März   Karte
        2026       2026       Tanken
                              Ulm           -12,03      867,47
        """,
    "Lithuanian dates, and a balance beside a colon": """
        Pradinis likutis:2000,00
        Galutinis likutis:867,47

        Data                   Aprašymas       Suma
        2026 m. kovo 2 d.      Nuoma       -1200,50
        2026 m. kovo 2 d.      Beržas         80,00
        2026 m. kovo 14 d.     Kuras         -12,03
        """,
    "a zero in the column that does not apply, and a foreign price": """
        No  Date         Narration       Foreign      Debit   Credit     Balance
                         Opening balance                                2,000.00Cr
        1   02-Mar-2026  Rent                      1,200.50     0.00      799.50Cr
        2   02-Mar-2026  Birch          USD 99.10      0.00    80.00      879.50Cr
        3   14-Mar-2026  Fuel at 1.52                 12.03     0.00      867.47Cr
        """,
    "a card, whose debt is printed without a sign": """
        Statement date 31 March 2026        Credit limit £3,000.00
        Previous balance     £400.00
        New balance        £1,532.53

        Date      Description              Amount
        2 Mar     Hotel                  1,200.50
        2 Mar     Payment, thank you        80.00 CR
        14 Mar    Balance transfer fee      12.03
        """,
    "a summary whose labels stand above their figures": """
        Opening balance    Money out    Money in    Closing balance
        €2,000.00          €1,212.53    €80.00      €867.47

        Date          Description     Money out    Money in
        Mar 2, 2026   Rent            €1,200.50
        Mar 2, 2026   Birch                          €80.00
        Mar 14, 2026  Fuel               €12.03
        """,
    "dates as headings, and signs before currencies": """
        Previous balance     +2.000,00€
        New balance            +867,47€

        Monday, 2 March 2026
           Ash Lane Rent                        -1.200,50€
           Birch GmbH                              +80,00€
        Saturday, 14 March 2026
           Fuel                                    -12,03€
        """,
    "the side in a column of its own, and text after the figures": """
        交易日期      金额          余额    对方户名
        期初余额                2,000.00
        20260302  1,200.50  借    799.50    白蜡物业
        20260302     80.00  贷    879.50    桦木公司
        20260314     12.03  借    867.47    加油站
        """,
    "a language that it has no words for": """
        Ημέρα        Αιτία           Χρέωση    Πίστωση    Υπόλοιπο
                     Μεταφορά                             2.000,00
        02/03/2026   Ενοίκιο       1.200,50                 799,50
        02/03/2026   Κατάθεση                    80,00      879,50
        14/03/2026   Καύσιμα          12,03                 867,47
        """,
}


def statement_of(*texts):
    return find_statement(pages_from(*texts))


def two_entries_on(day):
    return f"Date         Details   Amount\n{day:<13}Rent      -10.00\n{day:<13}Gas       -20.00"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_entries_and_balances(layout):
    statement = statement_of(LAYOUTS[layout])
    assert entries_of(statement) == SAME_THREE
    assert statement.balanced is True
    assert statement.opening + statement.total == statement.closing
    assert not any(entry.doubts for entry in statement.entries)


def test_descriptions_hold_their_own_lines_and_no_values():
    descriptions = [
        [entry.description for entry in statement_of(text).entries]
        for text in list(LAYOUTS.values())[:3]
    ]
    assert descriptions == [
        ["DD Ash Lane Rent MARCH", "CR Birch Ltd", "Total Fuel"],
        ["Miete Eschenweg", "Gutschrift Birke", "Kartenzahlung"],
        ["Loyer", "Virement reçu", "Carte"],
    ]


def test_sections_give_signs_over_the_page_and_daily_balances_are_no_entries():
    statement = statement_of(
        """
        December 15, 2025 through January 14, 2026       Account Number: 000123456
        Beginning Balance      $500.00
        Deposits and Additions  300.00
        Ending Balance         $640.00

        DEPOSITS AND ADDITIONS
        DATE    DESCRIPTION              AMOUNT
        12/19   Remote deposit          $100.00
        01/02   Remote deposit           200.00
                Total Deposits          $300.00

        CHECKS PAID
        CHECK NO    DATE PAID      AMOUNT     CHECK NO    DATE PAID      AMOUNT
        1041        12/16           10.00     1043        01/05           30.00
        1042        12/22           20.00

        ELECTRONIC WITHDRAWALS
        DATE    DESCRIPTION              AMOUNT
        12/30   Power                    $60.00
        """,
        """
        01/03   Water                     40.00
                Total Withdrawals       $100.00

        DAILY ENDING BALANCE
        DATE      AMOUNT      DATE      AMOUNT
        12/16    $490.00      12/22     570.00
        12/19     590.00      12/30     510.00
        """,
    )
    assert sorted(entries_of(statement)) == [
        ("2025-12-16", "-10.00"),
        ("2025-12-19", "100.00"),
        ("2025-12-22", "-20.00"),
        ("2025-12-30", "-60.00"),
        ("2026-01-02", "200.00"),
        ("2026-01-03", "-40.00"),
        ("2026-01-05", "-30.00"),
    ]
    assert (statement.balanced, statement.currency, statement.account) == (True, "USD", "000123456")


def test_the_latest_entry_may_come_first():
    statement = statement_of("""
        Date         Description     Amount     Balance
        14/03/2026   Fuel            -12.03      867.47
        02/03/2026   Birch            80.00      879.50
        02/03/2026   Rent         -1,200.50      799.50
        """)
    assert entries_of(statement) == SAME_THREE[::-1]
    assert (str(statement.opening), str(statement.closing)) == ("2000.00", "867.47")
    assert statement.balanced


def test_a_currency_without_cents():
    statement = statement_of("""
        Date         Description      Withdrawals   Deposits    Balance
                     Opening balance                           ¥120,000
        2026/03/02   Rent 12               85,000                35,000
        2026/03/14   Salary                          250,000    285,000
        """)
    assert entries_of(statement) == [("2026-03-02", "-85000.00"), ("2026-03-14", "250000.00")]
    assert statement.balanced


@pytest.mark.parametrize(
    ("period", "printed", "meant"),
    [
        ("02/15/2026 - 03/14/2026", "03/02", "2026-03-02"),
        ("15/01/2026 - 14/02/2026", "03/02", "2026-02-03"),
        ("15 June to 14 July 2025", "2 Jul", "2025-07-02"),
        ("au 31/03/2026", "12.03", "2026-03-12"),
        ("Relevé", "03 avr. 25", "2025-04-03"),
        ("Statement date 10 January 2026", "28 Dec", "2025-12-28"),
        ("1 February 2024 to 1 March 2024", "29 Feb", "2024-02-29"),
        ("2026年3月1日 至 2026年3月31日", "3月5日", "2026-03-05"),
    ],
)
def test_a_date_gets_its_year_and_its_order_from_the_period(period, printed, meant):
    entries = statement_of(f"{period}\n\n{two_entries_on(printed)}").entries
    assert [(entry.text("date"), entry.doubts) for entry in entries] == [(meant, set())] * 2


@pytest.mark.parametrize(("printed", "guess"), [("2 Jul", ""), ("03/02/2026", "2026-02-03")])
def test_a_date_that_nothing_settles_is_marked(printed, guess):
    entry = statement_of(two_entries_on(printed)).entries[0]
    assert (entry.text("date"), entry.doubts) == (guess, {"date"})


def test_a_letter_is_no_statement():
    assert (
        statement_of("12 March 2026\n\nDear Ms Lee,\nPlease pay £120.00 by 31 March 2026.") is None
    )


def test_a_year_from_a_doubtful_date_is_marked():
    entry = statement_of(f"20 Jun 2011?\n\n{two_entries_on('3 Jun')}").entries[0]
    assert (entry.text("date"), entry.doubts) == ("2011-06-03", {"date"})


@pytest.mark.parametrize("day", ["14 Sep", "14 de set."])
def test_a_value_date_close_behind_gives_no_year(day):
    rows = "".join(f"{day} {day}   Rent      -{size}.00\n" for size in (10, 20))
    assert entries_of(statement_of(f"01/09/2027 - 28/09/2027\n\n{rows}"))[0][0] == "2027-09-14"

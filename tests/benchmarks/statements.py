"""How many generated statements come out right, and whether a wrong one says that it balances.

python -m training.specimens FOLDER --kind statement --count 200 --seed N
python -m tests.benchmarks.statements FOLDER
"""

import json
import sys
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

from rapidfuzz import fuzz

import pagelift
from pagelift._core.statements.finder import find_statement

_ALIKE = 90  # per cent of a description


def tally(statement, truth):
    entries = statement.entries if statement else ()
    found = [(entry.text("date"), entry.amount) for entry in entries]
    wanted = [(row["date"], Decimal(row["amount"])) for row in truth]
    balances, counts = bool(statement and statement.balanced), Counter(statements=1)
    adds_up = bool(statement and statement.adds_up)
    if found != wanted:
        pairs = zip(entries, found, wanted, strict=False)
        is_marked = len(found) == len(wanted) and all(e.doubts for e, a, b in pairs if a != b)
        has_sums = [amount for _, amount in found] == [amount for _, amount in wanted]
        counts["wrong, and says that it balances"] = balances
        counts["wrong, and adds up"] = adds_up
        counts["of those, with a wrong amount"] = adds_up and not has_sums
        counts["of those, unmarked"] = adds_up and not is_marked
        return counts
    counts.update({"right": 1, "right, and adds up": adds_up})
    counts.update({"right, and says that it balances": balances, "entries": len(found)})
    for entry, row in zip(entries, truth, strict=True):
        texts = (text.replace(" ", "") for text in (entry.description, row["description"]))
        counts["with their description"] += fuzz.ratio(*texts) >= _ALIKE
        counts["with a marked date or amount"] += bool(entry.doubts & {"date", "amount"})
    return counts


if __name__ == "__main__":
    counts, seconds, pages = Counter(), 0, 0
    with pagelift.Reader() as reader:
        for truth in sorted(Path(sys.argv[1]).glob("*.truth.json")):
            stem = truth.name.removesuffix(".truth.json")
            (path,) = set(truth.parent.glob(f"{stem}.*")) - {truth}
            document = reader.read(path)
            flat = document._reading.pages
            started = time.process_time()
            statement = find_statement(flat)
            seconds, pages = seconds + time.process_time() - started, pages + len(flat)
            counts.update(tally(statement, json.loads(truth.read_bytes())["transactions"]))
    print(*(f"{count:6} {name}" for name, count in counts.items()), sep="\n")
    print(f"{1000 * seconds / pages:.0f} ms a page, after reading")

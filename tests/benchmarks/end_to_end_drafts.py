"""What drafts gain in decoding.

    python tests/benchmarks/end_to_end_drafts.py PICTURE...

Each picture is encoded once and decoded three times: one token a pass, with guesses from the
answer so far, and with the pipeline's text as well.
"""

import copy
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

import pagelift
from pagelift._geometry import Box
from pagelift._models import store
from pagelift._protocol import SourceFile
from pagelift._sources.opener import Opener
from pagelift_engine.end_to_end import decoding, scribe
from pagelift_engine.end_to_end.conversion import Conversion
from pagelift_engine.end_to_end.drafts import Drafter
from pagelift_engine.end_to_end.granite.language import Granite
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_models import TOKENIZER

THREADS = 2
totals = Counter()


def decode_three_ways(decoder, grammar, logits, start, draft, limit, _):
    for way, own_draft, guess in [
        ("plain", [], lambda _: []),
        ("own answer", [], Drafter.guess),
        ("pipeline", draft, Drafter.guess),
    ]:
        started, count = time.monotonic(), mock.Mock(return_value=True)
        with mock.patch.object(Drafter, "guess", guess):
            answer = decoding.decode(
                decoder, copy.deepcopy(grammar), logits, start, own_draft, limit, count
            )
        totals[way] += (seconds := time.monotonic() - started)
        print(f"  {way}: {len(answer.tokens)} tokens, {count.call_count} passes, {seconds:.1f} s")
    return answer


if __name__ == "__main__":
    folder = Conversion().prepared(lambda _: None)
    reader = scribe.Scribe(folder, Granite(store.load(TOKENIZER)), THREADS)
    for path in map(Path, sys.argv[1:]):
        print(path.name)
        (page,) = pagelift.read(path).pages
        frame = Box(0, 0, page.width, page.height)
        sheet = Sheet(Opener().open(SourceFile.at(path), 1).scan(1), page.transform)
        with mock.patch.object(scribe, "decode", decode_three_ways):
            reader.read(sheet.cut(frame), frame, "page", page.blocks, lambda _: None)
    for way, seconds in totals.items():
        print(f"{way}: {seconds:.1f} s, {totals['plain'] / seconds:.2f} times as fast")

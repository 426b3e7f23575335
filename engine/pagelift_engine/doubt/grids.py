"""Which of layout's misgivings about a grid the user is told of."""

from msgspec.structs import replace

from pagelift._core.document.page import Block

# The chance of the other reading. The networks are surer on real pages than they should be.
DOUBTFUL_FROM = {"row": 0.03, "column": 0.03, None: 0.5}
_MOST_DOUBTS = 6  # in one table; nobody would answer more, and it is marked already


def decide_grid(block: Block) -> Block:
    if not (table := block.table):
        return block
    doubts = [doubt for doubt in table.doubts if doubt.chance >= DOUBTFUL_FROM[doubt.axis]]
    worst = sorted(doubts, key=lambda doubt: -doubt.chance)[:_MOST_DOUBTS]
    return replace(
        block, table=replace(table, doubts=tuple(doubt for doubt in doubts if doubt in worst))
    )

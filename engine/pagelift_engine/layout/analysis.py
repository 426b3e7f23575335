from pagelift._document import Block
from pagelift_engine.layout.rows import top_to_bottom


def lay_out(lines, pixels, read):
    return (Block(kind="paragraph", content=top_to_bottom(lines)),)

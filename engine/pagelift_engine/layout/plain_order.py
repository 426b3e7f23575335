"""The order of lines on a page that gets no layout: by rows, unless prose stands in columns."""

from collections.abc import Sequence

from pagelift._core.document.page import Line
from pagelift._core.document.rows import box_of, top_to_bottom
from pagelift_engine.layout.gutters import gutters_of
from pagelift_engine.layout.order import reading_order
from pagelift_engine.text.placing import usual_height

_WIDEST_LEADING = 0.6  # line heights between the lines of a stack
_STACK_SHARE = 0.7  # of a line's width, which lies under the line before
_MOST_STACKS = 500  # ordering takes cubic time


def in_plain_order(lines: Sequence[Line]) -> tuple[Line, ...]:
    has_columns = gutters_of(lines, usual_height(lines))
    if not has_columns or len(stacks := _stacks(lines)) > _MOST_STACKS:
        return top_to_bottom(lines)
    order = reading_order([box_of(stack) for stack in stacks])
    return tuple(line for index in order for line in stacks[index])


def _stacks(lines: Sequence[Line]) -> list[list[Line]]:
    """Runs of lines, each close beneath the last and not much wider."""
    stacks: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.box.y):
        box = line.box
        for stack in reversed(stacks):
            last = stack[-1].box
            is_beneath = (
                box.top - last.bottom < _WIDEST_LEADING * box.height and box.y > last.bottom
            )
            if is_beneath and box.shared_width(last) > _STACK_SHARE * box.width:
                stack.append(line)
                break
        else:
            stacks.append([line])
    return stacks

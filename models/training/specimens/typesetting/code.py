"""Writing Typst code from Python. A plain string is always text, and never markup."""

from collections.abc import Iterable, Mapping, Sequence


class Code(str):
    """An expression in Typst's language."""

    __slots__ = ()


Value = str | float | Sequence["Value"] | Mapping[str, "Value"] | None

AUTO, NONE, NOTHING = Code("auto"), Code("none"), Code("[]")
LEFT, CENTRE, RIGHT = Code("left"), Code("center"), Code("right")
TOP, MIDDLE, BOTTOM = Code("top"), Code("horizon"), Code("bottom")
FULL = Code("100%")
LINE_BREAK = Code("linebreak()")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def call(function: str, *arguments: Value, **options: Value) -> Code:
    """An option's underscores become hyphens, and an option that is None is left out."""
    return Code(f"{function}({', '.join([*map(_literal, arguments), *_named(options)])})")


def joined(parts: Iterable[Code], between: Code | None = None) -> Code:
    """The parts one after another. A `set` rule among them holds for those that follow it."""
    return Code(f"{{[]; {(f'; {between}; ' if between else '; ').join(parts)}}}")


def plus(*terms: Code) -> Code:
    """Typst combines two alignments, or a thickness and a colour, by adding them."""
    return Code(" + ".join(terms))


def pt(length: float) -> Code:
    return Code(f"{length:.2f}pt")


def fr(share: float) -> Code:
    return Code(f"{share:.2f}fr")


def degrees(angle: float) -> Code:
    return Code(f"{angle:.2f}deg")


def percent(share: float) -> Code:
    return Code(f"{100 * share:.1f}%")


def _literal(value: Value) -> str:
    match value:
        case Code():
            return value
        case str():
            return f'"{value.translate(_ESCAPES)}"'
        case bool() | None:
            return str(value).lower()
        case Mapping():
            return f"({', '.join(_named(value)) or ':'})"
        case Sequence():
            return f"({''.join(f'{_literal(item)},' for item in value)})"
    return str(value)


def _named(options: Mapping[str, Value]) -> list[str]:
    given = {name: value for name, value in options.items() if value is not None}
    return [f"{name.replace('_', '-')}: {_literal(value)}" for name, value in given.items()]

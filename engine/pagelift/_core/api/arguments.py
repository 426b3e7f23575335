"""Checking a caller's arguments here, where the message can name them."""

from typing import get_args


def check_choice(name: str, value: object, literal: object) -> None:
    if value not in (choices := get_args(literal)):
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")

"""What a student is asked, what is right, and why. The answers are worked out, and never stored."""

from typing import NamedTuple


class Feedback(NamedTuple):
    right: bool | None  # None if the answer was only revealed
    sentences: list[str]

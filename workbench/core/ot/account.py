"""A candidate laid out piece by piece, to show what it changes and where its marks fall."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Change = Literal["", "changed", "inserted", "deleted", "moved", "fused"]


class Piece(NamedTuple):
    """A segment, a syllable break, or the space between two of them."""

    text: str
    change: Change = ""


class Stretch(NamedTuple):
    """The pieces from `first` up to `end`, with whether the stretch takes in an edge of the word."""

    first: int
    end: int
    initial: bool = False
    final: bool = False


class Account(NamedTuple):
    pieces: Sequence[Piece]  # deleted segments too
    marks: Callable[[int], Sequence[Stretch]]  # given a constraint, where each of its marks falls

    def spelled(self, stretch: Stretch) -> str:
        text = "".join(each.text for each in self.pieces[stretch.first : stretch.end])
        return "#" * stretch.initial + text + "#" * stretch.final

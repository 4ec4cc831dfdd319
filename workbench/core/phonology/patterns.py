"""Patterns over segments, and the way in which their matches are counted as a form goes by.

A pattern is a regular expression whose symbols are classes of segments. It is matched by following its
positions (Glushkov 1961), a set of which is an integer with one bit for each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from workbench.core.phonology.inventory import Class

Role = Literal["", "onset", "nucleus", "coda"]
Event = Literal["kept", "inserted", "deleted"]

SOUNDS: frozenset[Event] = frozenset({"kept", "inserted"})


class Item(NamedTuple):
    """This matches one segment."""

    segments: Class
    role: Role = ""  # empty for any
    events: frozenset[Event] = SOUNDS


@dataclass(frozen=True)
class Row:
    parts: tuple["Expression", ...] = ()


@dataclass(frozen=True)
class Choice:
    options: tuple["Expression", ...]


@dataclass(frozen=True)
class Repeat:
    """This matches its part any number of times, even none."""

    part: "Expression"


Boundary = Literal["#", "."]
EDGE: Boundary = "#"
BREAK: Boundary = "."  # An edge of the word is also an edge of a syllable.

Expression: TypeAlias = Item | Row | Choice | Repeat | Boundary
NOTHING = Row()


class Letter(NamedTuple):
    """What a pattern is shown of one step in the building of a candidate."""

    event: Event
    segment: int
    role: Role = ""
    focus: int = 0  # how many marks fall on this segment, if the pattern matches round it


def leaves(expression: Expression) -> Iterator[Item | Boundary]:
    if isinstance(expression, Row | Choice):
        for each in expression.parts if isinstance(expression, Row) else expression.options:
            yield from leaves(each)
    else:
        yield from leaves(expression.part) if isinstance(expression, Repeat) else [expression]


class _Positions:
    def __init__(self, expression: Expression) -> None:
        self._leaves: list[Item | Boundary] = []
        self._follow: list[int] = []
        self.first, self.last, self.may_be_empty = self._visit(expression)

    def _visit(self, expression: Expression) -> tuple[int, int, bool]:
        """Number the leaves, and return those that can come first and last, and whether none need match."""
        first, last, empty = 0, 0, not isinstance(expression, Choice)
        if isinstance(expression, Row):
            for begins, ends, skippable in map(self._visit, expression.parts):
                self._link(last, begins)
                first |= begins if empty else 0
                last, empty = ends | (last if skippable else 0), empty and skippable
        elif isinstance(expression, Choice):
            for begins, ends, skippable in map(self._visit, expression.options):
                first, last, empty = first | begins, last | ends, empty or skippable
        elif isinstance(expression, Repeat):
            first, last, _ = self._visit(expression.part)
            self._link(last, first)
        else:
            first, last, empty = 1 << len(self._leaves), 1 << len(self._leaves), False
            self._leaves.append(expression)
            self._follow.append(0)
        return first, last, empty

    def _link(self, ends: int, begins: int) -> None:
        for position in _members(ends):
            self._follow[position] |= begins

    def after(self, matched: int) -> int:
        following = 0
        for position in _members(matched):
            following |= self._follow[position]
        return following

    def matching(self, symbol: Letter | Boundary) -> int:
        return sum(1 << position for position, leaf in enumerate(self._leaves) if _matches(leaf, symbol))


def _members(positions: int) -> Iterator[int]:
    while positions:
        yield (highest := positions.bit_length() - 1)
        positions ^= 1 << highest


def _matches(leaf: Item | Boundary, symbol: Letter | Boundary) -> bool:
    if isinstance(leaf, str) or isinstance(symbol, str):
        return leaf == symbol or (leaf, symbol) == (BREAK, EDGE)
    return symbol.segment in leaf.segments and symbol.event in leaf.events and leaf.role in ("", symbol.role)


class Sight(NamedTuple):
    """All that a pattern makes of a symbol. Symbols that look alike to it have the same effect on it."""

    visible: bool
    in_before: int = 0  # the positions that it matches
    in_body: int = 0
    begins: int = 0  # how many matches may begin with it


class Progress(NamedTuple):
    """How far a pattern has got in a form."""

    before: int = 0  # the positions of the left context that the latest symbol matched
    # Each match under way is the positions that may come next, with the label of the place where it began.
    under_way: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Pattern:
    """A markedness constraint gives a mark for each place where the `body` begins.

    For faithfulness in a context, the pattern is `focused`. A mark then falls on each letter in focus that
    has `before` on its left and the `body` on its right.
    """

    body: Expression
    before: Expression = NOTHING
    focused: bool = False
    tier: Item | None = None  # Only the letters that match this are seen. By default, all sounds are.
    breaks: bool = False  # It sees syllable breaks, even if it does not mention them.

    @cached_property
    def sees_breaks(self) -> bool:
        return self.breaks or BREAK in leaves(Row((self.before, self.body)))

    @cached_property
    def needs_syllables(self) -> bool:
        items = leaves(Row((self.before, self.body, self.tier or NOTHING)))
        return self.sees_breaks or any(isinstance(each, Item) and each.role for each in items)

    @cached_property
    def _before(self) -> _Positions:
        return _Positions(self.before)

    @cached_property
    def _body(self) -> _Positions:
        return _Positions(self.body)

    @property
    def matches_nothing_at_all(self) -> bool:
        """This is true if the body is satisfied by an empty stretch, as C₀ is."""
        return self._body.may_be_empty

    def sight(self, symbol: Letter | Boundary) -> Sight:
        if isinstance(symbol, str):
            visible, focus = symbol == EDGE or self.sees_breaks, 0
        else:
            visible = _matches(self.tier, symbol) if self.tier else symbol.event in SOUNDS
            focus = symbol.focus
        if not visible:
            return Sight(False, begins=focus)
        return Sight(
            True, self._before.matching(symbol), self._body.matching(symbol), focus if self.focused else 1
        )

    def read(self, progress: Progress, sight: Sight, label: int = 0) -> tuple[Progress, list[int]]:
        """Take in one symbol. Return the progress, and the labels of the matches that it completes."""
        body, before, under_way, completed = self._body, progress.before, list(progress.under_way), []
        may_begin = self._before.may_be_empty or before & self._before.last
        new = [(body.first, label)] * sight.begins if may_begin else []
        if sight.visible:
            waiting, under_way = under_way if self.focused else under_way + new, []
            for expected, began in waiting:
                if expected & sight.in_body & body.last:
                    completed.append(began)
                elif following := body.after(expected & sight.in_body):
                    under_way.append((following, began))
            before = (self._before.first | self._before.after(before)) & sight.in_before
        if self.focused and body.may_be_empty:
            completed += [label] * len(new)
        elif self.focused:
            under_way += new
        return Progress(before, tuple(sorted(under_way))), completed

    def spans(self, symbols: Sequence[Letter | Boundary]) -> list[tuple[int, int]]:
        """Give the first and the last symbol of each match. With a focus, both are the letter in focus."""
        progress, spans = Progress(), []
        for place, symbol in enumerate(symbols):
            progress, completed = self.read(progress, self.sight(symbol), place)
            spans += [(began, began if self.focused else place) for began in completed]
        return spans

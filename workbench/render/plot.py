"""A figure of points with intervals, as plain data."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.wording import with_minus

_TICKS_WANTED = 6

Span = tuple[float, float]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


class Mark(NamedTuple):
    x: float
    y: float
    across: Span | None = None  # an interval, which may reach beyond the axis
    up: Span | None = None
    size: float = 1  # of its radius. At 0 there is only the name.
    name: str = ""
    tip: str = ""
    hollow: bool = False
    series: int = 0
    row: int = -1  # of the table that goes with the figure


class Line(NamedTuple):
    points: Sequence[Span]
    series: int | None = None  # With none, it is only a guide.
    name: str = ""


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    lines: Sequence[Line] = ()
    remark: str = ""  # for a corner
    square: bool = False
    rows: bool = False  # Each tick of y names a row, so that on paper its height grows with their number.


def axis_over(label: str, values: Sequence[float]) -> Axis:
    """Make an axis that reaches from one round number to another, past all the finite values."""
    finite = [each for each in values if math.isfinite(each)] or [0]
    low, high = min(finite), max(finite)
    rough = (high - low or abs(high) or 1) / _TICKS_WANTED
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = math.floor(low / step)
    places = [each * step for each in range(first, max(first + 1, math.ceil(high / step)) + 1)]
    ticks = [(each, with_minus(f"{each:,.10g}")) for each in places]
    return Axis(label, places[0], places[-1], ticks)

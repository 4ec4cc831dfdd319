"""Rankings and marks as linguists write them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint, Fixed, find_constraint
from workbench.core.ot.fixed import completed
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.violations import Violations

MOST_MARKS = 1_000_000
_LARGEST_WEIGHT_WITH_DECIMALS, _LARGEST_PLAIN_WEIGHT = 1000, 1_000_000

_DOMINATES = re.compile(r">>|≫|»")
_WEIGHT = re.compile(r"=\s*([-−+]?[\d.]+(?:[eE][-+]?\d+)?)[ \t]*(?:[,;]|\r?$)", re.MULTILINE)


def write_ranking(hierarchy: Hierarchy, constraints: Sequence[Constraint]) -> str:
    strata = (", ".join(constraints[each].name for each in stratum) for stratum in hierarchy.strata)
    return " ≫ ".join(strata)


def read_ranking(text: str, constraints: Sequence[Constraint], fixed: Fixed = ()) -> Hierarchy:
    """Read `A, B >> C`. Constraints that are not named come last, as far as the fixed rankings allow."""
    return completed(read_strata(text, constraints), constraints, fixed)


def read_strata(text: str, constraints: Sequence[Constraint]) -> list[list[int]]:
    parts = _DOMINATES.split(text) if text.strip() else []
    strata = [_read_stratum(part.strip(), constraints) for part in parts]
    for each, count in Counter(each for stratum in strata for each in stratum).items():
        if count > 1:
            raise InputError(f"the ranking names “{constraints[each].name}” twice")
    return strata


def read_weights(text: str, constraints: Sequence[Constraint], fixed: Fixed = ()) -> tuple[float, ...]:
    """Read `A=3, B=1.5`, or the same with one to a line."""
    *pairs, rest = _WEIGHT.split(text)
    if rest.strip() or not pairs:
        raise InputError(f"“{rest.strip()}” is not a list of weights; write them as A=3, B=1.5")
    return named_weights(zip(pairs[::2], pairs[1::2], strict=True), constraints, fixed)


def named_weights(
    pairs: Iterable[tuple[str, str]], constraints: Sequence[Constraint], fixed: Fixed
) -> tuple[float, ...]:
    """Read names, each with its number. A constraint that is not named weighs nothing."""
    weights: dict[int, float] = {}
    for name, number in pairs:
        if (place := find_constraint(constraints, name.strip())) in weights:
            raise InputError(f"the weights name “{constraints[place].name}” twice")
        weights[place] = read_number(number)
    for high, low in fixed:
        if weights.get(high, 0) < weights.get(low, 0):
            raise InputError(
                f"{constraints[low].label} outweighs {constraints[high].label}, which is fixed above it"
            )
    return tuple(weights.get(place, 0.0) for place in range(len(constraints)))


def _read_stratum(text: str, constraints: Sequence[Constraint]) -> list[int]:
    if not text:
        raise InputError("the ranking has >> with no constraint on one side")
    try:
        return _read_names(text.split(","), constraints)
    except InputError:
        if text[0] + text[-1] != "{}":
            raise
        return _read_names(text[1:-1].split(","), constraints)


def _read_names(pieces: list[str], constraints: Sequence[Constraint]) -> list[int]:
    """Names may hold commas, as Align(Ft,L) does, so the longest run of pieces that is a name wins."""
    longest = 1 + max((max(each.name.count(","), each.short.count(",")) for each in constraints), default=0)
    found = []
    while pieces:
        for size in range(min(longest, len(pieces)), 0, -1):
            try:
                found.append(find_constraint(constraints, ",".join(pieces[:size]).strip()))
                break
            except InputError:
                if size == 1:
                    raise
        pieces = pieces[size:]
    return found


def read_number(text: str) -> float:
    """Read a finite number, with a decimal point or comma. An empty cell is zero."""
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"“{text}” could be a whole number or a decimal; write it without the comma")
    try:
        number = float(text.replace(",", ".") or 0)
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or "_" in text:
        raise InputError(f"“{text}” is not a number")
    return number


def read_marks(text: str) -> float:
    """Read a cell of a tableau, in which `**`, `*!*` and `2` are all two marks."""
    bare = "".join(text.replace("!", "").replace("∗", "*").split())
    if not bare.strip("*"):
        return len(bare)
    try:
        marks = read_number(bare)
    except InputError:
        raise InputError(f"“{text.strip()}” is not a count of marks; write a number or asterisks") from None
    if abs(marks) > MOST_MARKS:
        raise InputError(f"“{text.strip()}” is more than the limit of {MOST_MARKS:,} marks")
    return marks


def read_frequency(text: str) -> float:
    """Read a count or a proportion. A tick or a pointing hand marks a winner heard once."""
    if text.strip() in {"✓", "✔", "√", "☞", "→", "x", "X"}:
        return 1
    if (frequency := read_number(text)) < 0:
        raise InputError(f"a frequency cannot be negative, as “{text.strip()}” is")
    return frequency


def write_number(number: float) -> str:
    """Return the shortest text that reads back exactly. Zero is an empty cell."""
    if not number:
        return ""
    return str(int(number)) if number == int(number) else repr(float(number))


def write_weight(weight: float) -> str:
    """Write a weight, a harmony or a probability, short enough for a column of a tableau."""
    if abs(weight) >= _LARGEST_PLAIN_WEIGHT:
        return f"{weight:.1e}".replace("e+0", "e").replace("e+", "e")
    return f"{weight:.0f}" if abs(weight) >= _LARGEST_WEIGHT_WITH_DECIMALS else f"{weight + 0.0:.2f}"


def spelled_marks(violations: Violations, zero: str) -> list[list[str]]:
    """Write every cell as text. Each distinct number is spelled only once, since a table has few."""
    values, places = np.unique(violations, return_inverse=True)
    cells = np.array([write_number(each) or zero for each in values.tolist()], object)
    rows: list[list[str]] = cells[places.ravel()].reshape(violations.shape).tolist()
    return rows

"""How statistics are written."""

import math

NO_NUMBER = "—"
_LEAST_PLAIN_P, _LEAST_P = 0.001, 1e-300
_LARGEST_PLAIN, _MOST_PLACES = 1e9, 8


def decimal(number: float | None, places: int = 2) -> str:
    """A plain hyphen is kept for minus, so that a spreadsheet takes the cell for a number."""
    if number is None or math.isnan(number):
        return NO_NUMBER
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    return f"{round(number, places) + 0.0:.{places}f}" if abs(number) < _LARGEST_PLAIN else f"{number:.2e}"


def places_for(error: float | None) -> int:
    """Give a weight two decimals, or as many more as its error needs to show."""
    return min(_MOST_PLACES, max(2, -math.floor(math.log10(error / 2)))) if error else 2


def p_value(p: float) -> str:
    return f"{p:.3f}" if p >= _LEAST_PLAIN_P else f"{p:.1e}" if p >= _LEAST_P else f"< {_LEAST_P:g}"


def finite(number: float | None) -> float | None:
    """JSON has no infinity and no NaN."""
    return number if number is not None and math.isfinite(number) else None

"""The three ways in which a grammar can get from an input to its output."""

from collections.abc import Mapping

from workbench.core.options import Option, Value

PARALLEL = "parallel"
SERIAL = Option(
    "serial", "Harmonic Serialism", "Gen makes one change at a time, until the optimum is unchanged.", False
)
STRATAL = Option(
    "stratal", "Stratal OT", "Each level has a ranking, and its output is the input of the next.", False
)
TITLES = {PARALLEL: "Parallel OT", SERIAL.name: SERIAL.label, STRATAL.name: STRATAL.label}

LEVELS = ("stem", "word", "phrase")


def theory_of(settings: Mapping[str, Value]) -> str:
    """Name the theory that a generator's options choose."""
    return next((each.name for each in (SERIAL, STRATAL) if settings.get(each.name)), PARALLEL)


def under(theory: str, options: Mapping[str, Value]) -> dict[str, Value]:
    """Return the options with this theory switched on, and the others off."""
    kept = {name: value for name, value in options.items() if name not in TITLES}
    return kept if theory == PARALLEL else kept | {theory: True}

"""How long analyses report on themselves, and how they give up."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from workbench.core.errors import InputError

MEMORY = 200  # the default cap on what the search for a typology keeps, in megabytes
MEGABYTE = 1_000_000
FEW_LANGUAGES = 200  # The ranking conditions of any more are found only on request.

Result = TypeVar("Result")


class Progress(NamedTuple):
    """Long work yields these as it goes, and then its result."""

    share: float
    words: str


def finish(work: Iterable[Progress | Result]) -> Result:
    """Do the work without watching its progress, and return its result."""
    return next(each for each in work if not isinstance(each, Progress))


class TooLarge(InputError):
    """An exact answer would pass a stated cap."""


def out_of_memory(memory: int) -> TooLarge:
    return TooLarge(
        f"this typology is too large: the search reached its cap of {memory:,} MB. "
        "Take out some constraints or inputs, fix some rankings, or raise the cap"
    )

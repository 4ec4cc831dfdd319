"""How the workbench says that something a user gave it cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class InputError(Exception):
    """Unusable input. The message is for a linguist: it names the place and the cause."""

    def at(self, place: object) -> "InputError":
        """Return the same error with an outer place, such as a row or a file, put in front."""
        return InputError(f"{place}: {self}")


class TooSlow(InputError):
    """Something that the user wrote ran out of time, so there is no point in trying it on more data."""


@contextmanager
def blamed_on(place: object) -> Iterator[None]:
    """Put a place in front of any InputError. It keeps its class, since callers tell its kinds apart."""
    try:
        yield
    except InputError as error:
        error.args = error.at(place).args
        raise


@dataclass(frozen=True)
class Fault:
    """A line of the editor's problems list. `sheet`, `row` and `column` lead to the cell."""

    message: str
    sheet: str
    row: int = 0
    column: str = ""

"""A limit on work that is counted and not timed, so that a run gives the same result on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.core.options import Option

_OVERTIME = 1.3


def effort_option(seconds: int) -> Option:
    about = "Roughly how many seconds it may search for. It is counted in work, so a run can be repeated."
    return Option("effort", "Effort", about, seconds, low=1, high=3600)


class Effort:
    """Its unit is what takes about a microsecond."""

    def __init__(self, seconds: float) -> None:
        self.allowed, self.spent = seconds * 1e6, 0.0

    @property
    def exhausted(self) -> bool:
        """This is true once even the overtime is spent that work already under way is allowed."""
        return self.past(_OVERTIME)

    def past(self, share: float = 1) -> bool:
        """Say whether so much of what is allowed has been spent."""
        return self.spent > share * self.allowed

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """Work that only shows a run is free, since being watched must not change what a learner finds."""
        spent = self.spent
        yield
        self.spent = spent

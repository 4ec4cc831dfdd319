"""A limit on work that is counted and not timed, so that a run gives the same result on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager

_OVERTIME = 1.3


class Effort:
    """Its unit is what takes about a microsecond."""

    def __init__(self, seconds: float) -> None:
        self.allowed, self.spent = seconds * 1e6, 0.0

    @property
    def exhausted(self) -> bool:
        """Work that is under way may run over, but by no more than this."""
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

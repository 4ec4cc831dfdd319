"""What a user can say about a file whose contents could be read in more than one way."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.core.errors import InputError

# What the third column of a priors file with no header holds, for each tool that reads such a file.
PRIORS = {"maxent.ot": "σ, as in maxent.ot", "grammar-tool": "2σ², as in the MaxEnt Grammar Tool"}


@dataclass(frozen=True)
class Choices:
    """An empty choice is left to the reader."""

    priors: str = ""


NO_CHOICES = Choices()


class Ambiguous(InputError):
    """A file that cannot be read until the user has made one of the `Choices`."""

    def __init__(self, message: str, choice: str = "", answers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.choice, self.answers = choice, answers or {}  # each answer with its wording

    @property
    def advice(self) -> str:
        """How to answer on the command line."""
        return "; say which with " + " or ".join(f"--{self.choice} {answer}" for answer in self.answers)

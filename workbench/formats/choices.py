"""What a user can say about a file whose contents could be read in more than one way."""

import re
from collections.abc import Iterable

from workbench.core.errors import InputError
from workbench.core.origin import Choices

__all__ = [
    "FOR_SCORING",
    "KINDS",
    "MINIMAL_PAIRS",
    "NO_CHOICES",
    "PRIORS",
    "TEST_WORDS",
    "TREEBANK",
    "Ambiguous",
    "Choices",
    "Doubt",
    "doubts_in",
]

NO_CHOICES = Choices()

# What a Parsifal grammar is scored on, and never learns from.
TREEBANK, MINIMAL_PAIRS = FOR_SCORING = ("treebank", "minimal-pairs")
TEST_WORDS = "test-words"  # The same for a phonotactic grammar.
KINDS = {
    "tableaux": "Tableaux",
    "pairs": "Inputs and outputs",
    "paradigms": "Paradigms",
    "words": "A list of words",
    TEST_WORDS: "Words to score",
    "sentences": "Sentences",
    TREEBANK: "A treebank, to score on",
    MINIMAL_PAIRS: "Minimal pairs, to score on",
}
# What the third column of a priors file with no header holds, for each tool that reads such a file.
PRIORS = {"maxent.ot": "σ, as in maxent.ot", "grammar-tool": "2σ², as in the MaxEnt Grammar Tool"}

_MOST_ANSWERS = 5


class Doubt(str):
    """A note on a guess that could well be wrong. The window shows the import preview before it goes on."""


def doubts_in(notes: tuple[str, ...]) -> list[str]:
    return [note for note in notes if isinstance(note, Doubt)]


class Ambiguous(InputError):
    """A file that cannot be read until the user has made one of the `Choices`."""

    def __init__(self, message: str, option: str = "", values: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.option, self.values = option, list(values)

    @property
    def advice(self) -> str:
        """How to answer on the command line."""
        typed = (each if re.fullmatch(r"[\w=.-]+", each) else f'"{each}"' for each in self.values)
        answers = [f"--{self.option} {value}" for value in typed][:_MOST_ANSWERS]
        return f"; to settle it, add {' or '.join(answers)}"

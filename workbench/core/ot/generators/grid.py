"""Stress on a grid, with no feet and no weights, under the twelve constraints of Gordon 2002.

A form has a digit for each syllable: 1 for the main stress, 2 for a secondary one, and 0 for none.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators import stress_feet as feet
from workbench.core.ot.generators.stress_steps import MAIN_STRESS, UNDO, Codes, StressSystem
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.theories import SERIAL
from workbench.core.ot.violations import as_violations

_SHORTEST, _LONGEST = 2, 11  # syllables, in the rich base and in any word
SYLLABLE = "σ"
_DIGITS = {feet.UNFOOTED: "0", feet.MAIN_SINGLE: "1", feet.SINGLE: "2"}


def _runs(pattern: str) -> Callable[[str], int]:
    """Matches may overlap."""
    finder = re.compile(f"(?={pattern})")
    return lambda form: len(finder.findall(form))


def _to_the_left(form: str) -> int:
    return sum(place for place, digit in enumerate(form) if digit != "0")


_CONSTRAINTS: dict[str, tuple[str, Callable[[str], int]]] = {
    "Align-x1-L": ("For each stress, a mark for each syllable before it.", _to_the_left),
    "Align-x1-R": (
        "For each stress, a mark for each syllable after it.",
        lambda form: _to_the_left(form[::-1]),
    ),
    "Align-x2-L": ("A mark for each secondary stress before the main one.", _runs("2.*1")),
    "Align-x2-R": (
        "A mark for each secondary stress after the main one.",
        lambda form: form.partition("1")[2].count("2"),
    ),
    "AlignEdges": ("A mark for each edge of the word whose syllable is unstressed.", _runs("^0|0$")),
    "NonFinality": ("The last syllable is unstressed.", _runs("[12]$")),
    "*Clash": ("A mark for each two stressed syllables in a row.", _runs("[12][12]")),
    "*Lapse": ("A mark for each two unstressed syllables in a row.", _runs("00")),
    "*ExtLapse": ("A mark for each three unstressed syllables in a row.", _runs("000")),
    "*LapseLeft": ("The word does not begin with two unstressed syllables.", _runs("^00")),
    "*LapseRight": ("The word does not end with two unstressed syllables.", _runs("00$")),
    "*ExtLapseRight": ("The word does not end with three unstressed syllables.", _runs("000$")),
}


def _bare(text: str) -> str:
    return re.sub(r"[\s/\[\].]", "", text)


class Grid(StressSystem):
    name = "stress-grid"
    title = "Stress grid"
    notation = (
        f"An input is a number of syllables, such as 5 or {SYLLABLE * 5}. A form has 1 for the main stress, "
        "2 for the others and 0 for none: 20010."
    )
    options = (SERIAL, MAIN_STRESS, UNDO)
    shapes = (feet.SINGLE,)

    @property
    def own_constraints(self) -> tuple[Constraint, ...]:
        return tuple(
            Constraint(name, definition=definition) for name, (definition, _) in _CONSTRAINTS.items()
        )

    def read_input(self, text: str) -> str:
        if not (found := re.fullmatch(f"([1-9][0-9]?)|[{SYLLABLE}s0]+", _bare(text))):
            raise InputError(
                f"“{text}” is not an input; write the number of syllables, or {SYLLABLE} for each"
            )
        if (length := int(found[1]) if found[1] else len(found[0])) > _LONGEST:
            raise InputError(f"a word has {length:,} syllables, and the limit is {_LONGEST}")
        return SYLLABLE * length

    def input_behind(self, form: str) -> str:
        return self.read_input(SYLLABLE * len(_bare(form)))

    def inputs_for(self, heard: str, longest: int) -> Iterator[str]:
        yield self.input_behind(heard)

    def read_parse(self, input: str, text: str) -> str:
        if not re.fullmatch("[02]*1[02]*", form := _bare(text)):
            raise InputError(
                f"“{text}” is not a stress pattern; write one 1 for the main stress, 2 for the others and 0 "
                "for none, as in 20010"
            )
        if len(form) != len(input):
            raise InputError(f"“{text}” has {len(form):,} syllables, but its input has {len(input)}")
        return form

    def read_overt(self, input: str, text: str) -> str:
        return self.read_parse(input, text)

    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        marks = [[count(form) for _, count in _CONSTRAINTS.values()] for form in parses]
        return Tableau(input, tuple(parses), tuple(parses), as_violations(marks))

    def every_candidate(self, input: str) -> Tableau:
        others = list(map("".join, product("02", repeat=len(input) - 1)))
        return self.judged(
            input, [f"{each[:main]}1{each[main:]}" for main in range(len(input)) for each in others]
        )

    def inputs(self, longest: int) -> Iterator[str]:
        return (SYLLABLE * length for length in range(_SHORTEST, min(longest, _LONGEST) + 1))

    def spelled(self, input: str, codes: Codes) -> str:
        return "".join(map(_DIGITS.__getitem__, codes)) if any(codes) else input

    def beats(self, form: str) -> list[bool | None]:
        return [each != "0" for each in form]


GENERATOR = Grid

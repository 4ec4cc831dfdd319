"""Footing with no weights and no main stress, under the ten constraints of Lamont 2022's traditional system.

A parse has a letter for each syllable: s is unfooted, F is a foot alone, Tt is a trochee and iI an iamb.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators import stress_feet as feet
from workbench.core.ot.generators.stress_steps import UNDO, Codes, StressSystem
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.theories import SERIAL
from workbench.core.ot.violations import as_violations

_SHORTEST, _LONGEST = 2, 10  # syllables, in the rich base and in any word
_PARTS = {feet.UNFOOTED: "s", feet.SINGLE: "F", feet.TROCHEE: "Tt", feet.IAMB: "iI", feet.INSIDE: ""}
_HEARD = str.maketrans("FTtiI", "SSssS")
_ADJACENT_FEET = re.compile("(?=[FtI][FTi])")


def _to_the_edge(parse: str, outermost: str) -> int:
    """Add up the syllables before each foot. A foot begins with one of the `outermost` letters."""
    return sum(place for place, letter in enumerate(parse) if letter in outermost)


_CONSTRAINTS: dict[str, tuple[str, Callable[[str], int]]] = {
    "Parse": ("A mark for each syllable outside a foot.", lambda parse: parse.count("s")),
    "Trochee": (
        "A mark for each foot whose head is last.",
        lambda parse: parse.count("I") + parse.count("F"),
    ),
    "Iamb": ("A mark for each foot whose head is first.", lambda parse: parse.count("T") + parse.count("F")),
    "FootLeft": ("The first syllable is in a foot.", lambda parse: parse[0] == "s"),
    "FootRight": ("The last syllable is in a foot.", lambda parse: parse[-1] == "s"),
    "NonFinality": ("The last syllable is not in a foot.", lambda parse: parse[-1] != "s"),
    "*FootFoot": ("A mark for each two feet side by side.", lambda parse: len(_ADJACENT_FEET.findall(parse))),
    "Hd(PrWd)": ("The word has a foot.", lambda parse: not parse.strip("s")),
    "AllFt-L": (
        "For each foot, a mark for each syllable before it.",
        lambda parse: _to_the_edge(parse, "FTi"),
    ),
    "AllFt-R": (
        "For each foot, a mark for each syllable after it.",
        lambda parse: _to_the_edge(parse[::-1], "FtI"),
    ),
}


@cache
def _every_parse(length: int) -> list[str]:
    if not length:
        return [""]
    parts = [each for each in _PARTS.values() if 0 < len(each) <= length]
    return [part + rest for part in parts for rest in _every_parse(length - len(part))]


def _bare(text: str) -> str:
    return re.sub(r"[\s/\[\]().]", "", text).replace("σ", "s")


class Footing(StressSystem):
    name = "footing"
    title = "Footing"
    hidden = True
    notation = (
        "An input is a string of syllables, such as sssss. In a parse F is a foot alone, Tt a trochee "
        "and iI an iamb: TtTts. Its overt form has S for each stress: SsSss."
    )
    options = (SERIAL, UNDO)
    shapes = (feet.SINGLE, feet.TROCHEE, feet.IAMB)

    @property
    def own_constraints(self) -> tuple[Constraint, ...]:
        return tuple(
            Constraint(name, definition=definition) for name, (definition, _) in _CONSTRAINTS.items()
        )

    def read_input(self, text: str) -> str:
        if not (input := _bare(text)) or input.strip("s"):
            raise InputError(f"“{text}” is not an input; write s for each syllable, such as sssss")
        if len(input) > _LONGEST:
            raise InputError(f"a word has {len(input):,} syllables, and the limit is {_LONGEST}")
        return input

    def input_behind(self, form: str) -> str:
        return self.read_input("s" * len(_bare(form)))

    def inputs_for(self, heard: str, longest: int) -> Iterator[str]:
        yield self.input_behind(heard)

    def _read(self, input: str, text: str, pattern: str, advice: str) -> str:
        if not re.fullmatch(pattern, form := _bare(text)):
            raise InputError(f"“{text}” is not {advice}")
        if len(form) != len(input):
            raise InputError(f"“{text}” has {len(form):,} syllables, but its input has {len(input)}")
        return form

    def read_parse(self, input: str, text: str) -> str:
        return self._read(
            input, text, "(s|F|Tt|iI)+", "a parse; write s, F, Tt or iI for each part, as in TtTts"
        )

    def read_overt(self, input: str, text: str) -> str:
        advice = "a stress pattern; write S for each stressed syllable and s for the others, as in SsSss"
        return self._read(input, text, "[sS]+|(s|F|Tt|iI)+", advice).translate(_HEARD)

    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        marks = [[count(parse) for _, count in _CONSTRAINTS.values()] for parse in parses]
        return Tableau(
            input, tuple(parses), tuple(each.translate(_HEARD) for each in parses), as_violations(marks)
        )

    def every_candidate(self, input: str) -> Tableau:
        return self.judged(input, _every_parse(len(input)))

    def inputs(self, longest: int) -> Iterator[str]:
        return ("s" * length for length in range(_SHORTEST, min(longest, _LONGEST) + 1))

    def spelled(self, input: str, codes: Codes) -> str:
        return "".join(map(_PARTS.__getitem__, codes))

    def beats(self, form: str) -> list[bool | None]:
        return [each == "S" for each in form.translate(_HEARD)]


GENERATOR = Footing

"""Metrical stress (Tesar & Smolensky 2000, chapter 4): feet are hidden, and only stresses are heard."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from string import ascii_lowercase

import numpy as np

from workbench.core.errors import InputError
from workbench.core.options import Option
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation.lattice import Gen, Move, State
from workbench.core.ot.generators import stress_feet as feet
from workbench.core.ot.generators.shortlisting import Shortlisting
from workbench.core.ot.generators.stress_constraints import BOOK, FURTHER, RHYTHM_REACH, Marker, constraint
from workbench.core.ot.generators.stress_feet import Parses
from workbench.core.ot.generators.stress_steps import MAIN_STRESS, UNDO, Codes, StressSystem
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.theories import SERIAL

LONGEST_COMPLETE = 7  # longer words list only the candidates that can be optimal
LONGEST_WRITTEN_OUT = 11  # such a word has 274,560 candidates
_LONGEST, _LONGEST_WITH_RHYTHM, _LONGEST_WITH_FURTHER = 14, 12, 10  # syllables in any word
_ADDED_BY = {"clash": ("*Clash",), "lapse": ("*Lapse",), "further": FURTHER}
_CACHED_FORMS = 4096

# Parses are spelled once for each length, with a letter in place of each syllable's weight.
_SHAPES = ["{0}", "({0}2)", "({0}2 {1})", "({0} {1}2)", "({0}1)", "({0}1 {1})", "({0} {1}1)"]
_PART = re.compile(r"\([^()]*\)|[^ ]+")
_PART_CODES = {
    shape.format(*weights): [code, feet.INSIDE][: len(feet.STRESSES[code])]
    for code, shape in enumerate(_SHAPES)
    for weights in product("LH", repeat=2)
}
_OPPOSITES = (("AllFeetLeft", "AllFeetRight"), ("MainLeft", "MainRight"))
_PUNCTUATION = re.compile(r"[\s\[\]/|.,\-_0]")
_ARROW = re.compile(r"\\?->|→")
_NO_FEET = str.maketrans("", "", "()")
_MAIN_ONLY = str.maketrans("", "", "()2")


@cache
def _template(length: int) -> str:
    """Spell every parse of a word of this length, one to a line, with a letter for each syllable."""
    letters, parses = ascii_lowercase[: length + 1], feet.every_parse(length)
    spelled = [[" " + shape.format(*letters[start:]) for shape in _SHAPES] + [""] for start in range(length)]
    parts = np.array(spelled, object)[np.arange(length), parses]
    return "\n".join(map("".join, parts.tolist())).replace("\n ", "\n")[1:]


def _bare(text: str) -> str:
    """Take out the spaces and brackets that people vary. Praat writes `[overt] \\-> /parse/`."""
    bare = _PUNCTUATION.sub("", _ARROW.split(text)[-1].upper())
    return re.sub(r"ˌ([LH])", r"\g<1>2", re.sub(r"[ˈ']([LH])", r"\g<1>1", bare))


def _spaced(bare: str) -> str:
    return " ".join(re.findall(r"\(?[LH][12]?\)?", bare))


def _codes(parse: str) -> list[int]:
    try:
        return [code for part in _PART.findall(parse) for code in _PART_CODES[part]]
    except KeyError as error:
        raise InputError(
            f"“{error.args[0]}” in “{parse}” is neither an unstressed syllable nor a foot; "
            "a foot has one or two syllables and one stress, as in L (H1 L)"
        ) from None


@lru_cache(maxsize=_CACHED_FORMS)
def _read(input: str, text: str) -> str:
    """Read a parse or an overt form of the input, and return it in standard spelling."""
    bare = _bare(text)
    if not re.fullmatch(r"(?:\((?:[LH][12]?)+\)|[LH][12]?)+", bare):
        raise InputError(
            f"“{text}” is not a stress pattern; write L or H for each syllable, with 1 after the main "
            "stress and 2 after the others, as in L H1 L or L (H1 L)"
        )
    if (weights := " ".join(re.findall("[LH]", bare))) != input:
        raise InputError(f"“{text}” has the syllables {weights}, but its input is {input}")
    if (mains := bare.count("1")) != 1:
        raise InputError(
            f"“{text}” has {mains or 'no'} main stresses, and every candidate has one, written 1"
        )
    return _spaced(bare)


class Stress(Shortlisting, StressSystem):
    name = "metrical-stress"
    title = "Metrical stress"
    hidden = True
    notation = (
        "An input is a string of light and heavy syllables, such as L H L. A parse puts feet in brackets, "
        "with 1 after the main stress and 2 after the others: L (H1 L). Its overt form is L H1 L."
    )
    options = (
        Option(
            "trochaic",
            "Trochaic in place of FtNonfinal",
            "FtNonfinal marks iambs and feet of one syllable. Trochaic marks only iambs.",
            False,
        ),
        Option("clash", "Add *Clash", "A mark for each two stressed syllables in a row.", False),
        Option("lapse", "Add *Lapse", "A mark for each three unstressed syllables in a row.", False),
        Option(
            "secondary",
            "Secondary stress is audible",
            "If it is not, an overt form shows only the main stress, and has many more parses.",
            True,
        ),
        Option(
            "further",
            "Add Praat’s further constraints",
            "FtNonfinal, Trochaic, FtBimoraic, FtBisyllabic, Peripheral, MainNonfinal and HeadNonfinal.",
            False,
        ),
        SERIAL,
        MAIN_STRESS,
        UNDO,
    )
    shapes = (feet.SINGLE, feet.TROCHEE, feet.IAMB)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        chosen = self.settings
        names = ["Trochaic" if each == "FtNonfinal" and chosen["trochaic"] else each for each in BOOK]
        names += [name for option, added in _ADDED_BY.items() if chosen[option] for name in added]
        return tuple(dict.fromkeys(names))

    @property
    def _longest(self) -> int:
        """Each added constraint multiplies the candidates of a long word that can be optimal."""
        if self.settings["further"]:
            return _LONGEST_WITH_FURTHER
        return _LONGEST_WITH_RHYTHM if self.settings["clash"] or self.settings["lapse"] else _LONGEST

    @property
    def own_constraints(self) -> tuple[Constraint, ...]:
        return tuple(map(constraint, self._names))

    def read_input(self, text: str) -> str:
        weights = _bare(text)
        if not re.fullmatch("[LH]+", weights):
            raise InputError(f"“{text}” is not an input; write L or H for each syllable, such as L H L")
        if len(weights) > self._longest:
            raise InputError(f"a word has {len(weights):,} syllables, and the limit is {self._longest}")
        return " ".join(weights)

    def input_behind(self, form: str) -> str:
        weights = "".join(re.findall("[LH]", _bare(form)))
        return self.read_input(weights) if weights else super().input_behind(form)

    def read_parse(self, input: str, text: str) -> str:
        parse = _read(input, text)
        _codes(parse)
        return parse

    def read_overt(self, input: str, text: str) -> str:
        form = self.read_parse(input, text) if "(" in text else _read(input, text)
        return form.translate(_NO_FEET if self.settings["secondary"] else _MAIN_ONLY)

    def gen(self, input: str, overt: str) -> Gen:
        weights = input.replace(" ", "")
        marker, heard = Marker(weights, self._names), [int(each[1:] or 0) for each in overt.split()]

        def sounds_right(start: int, stress: tuple[int, ...]) -> bool:
            audible = [each if self.settings["secondary"] or each == feet.MAIN else 0 for each in stress]
            return not overt or heard[start : start + len(stress)] == audible

        def moves(state: State) -> Iterator[Move]:
            start, has_main, recent = state
            if start == len(weights) and has_main:
                yield Move("", [0] * len(self._names), None)
            for code, stress in feet.next_parts(start, len(weights), has_main):
                if sounds_right(start, stress):
                    beats = (*recent, *map(bool, stress))[-RHYTHM_REACH:]
                    yield Move(
                        (" " if start else "") + _SHAPES[code].format(*weights[start:]),
                        marker.part_marks(start, code, recent),
                        (start + len(stress), has_main or feet.MAIN in stress, beats),
                    )

        trades = [(self._names.index(left), self._names.index(right)) for left, right in _OPPOSITES]
        return Gen((0, False, ()), moves, trades)

    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        return self._tableau_of(input, np.array(list(map(_codes, parses)), np.int8), "\n".join(parses))

    def lists_everything(self, input: str) -> bool:
        return len(input.split()) <= LONGEST_COMPLETE

    def every_candidate(self, input: str) -> Tableau:
        weights = input.replace(" ", "")
        if len(weights) > LONGEST_WRITTEN_OUT:
            raise InputError(
                f"/{input}/ has too many candidates to list; a word may have {LONGEST_WRITTEN_OUT} syllables"
            )
        forms = _template(len(weights)).translate(str.maketrans(ascii_lowercase[: len(weights)], weights))
        return self._tableau_of(input, feet.every_parse(len(weights)), forms)

    def _tableau_of(self, input: str, parses: Parses, lines: str) -> Tableau:
        """Mark some parses. `lines` spells them, one to a line."""
        marks = Marker(input.replace(" ", ""), self._names).marks(parses)
        heard = lines.translate(_NO_FEET if self.settings["secondary"] else _MAIN_ONLY)
        return Tableau(input, tuple(lines.split("\n")), tuple(heard.split("\n")), marks)

    def inputs(self, longest: int) -> Iterator[str]:
        for length in range(1, min(longest, self._longest) + 1):
            yield from map(" ".join, product("LH", repeat=length))

    def spelled(self, input: str, codes: Codes) -> str:
        weights = input.split()
        return " ".join(
            _SHAPES[code].format(*weights[at:]) for at, code in enumerate(codes) if code != feet.INSIDE
        )

    def beats(self, form: str) -> list[bool | None]:
        unmarked = False if self.settings["secondary"] or "(" in form else None
        return [bool(each.strip("()LH")) or unmarked for each in form.split()]


GENERATOR = Stress

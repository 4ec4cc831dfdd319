"""Basic CV Syllable Theory (Prince & Smolensky 1993, chapter 6), in the book's notation."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation.lattice import Gen
from workbench.core.ot.generators.shortlisting import Shortlisting
from workbench.core.ot.generators.syllable_gen import syllable_gen
from workbench.core.ot.generators.syllable_parser import (
    can_sound_like,
    interpretations,
    marks,
    optimal_parses,
)
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.violations import as_violations

LONGEST_INPUT = 200_000
LONGEST_OVERT = 100

_CONSTRAINTS = (
    Constraint("Onset", definition="Syllables have onsets."),
    Constraint("NoCoda", definition="Syllables do not have codas."),
    Constraint("Parse", "", "Underlying material is parsed into syllable structure.", "faithfulness"),
    Constraint("FillNuc", "", "Nucleus positions are filled with underlying material.", "faithfulness"),
    Constraint("FillOns", "", "Onset positions are filled with underlying material.", "faithfulness"),
)

_SYLLABLE = re.compile(r"(?:[Oo][cv]*)?[Nn](?:[cv]*D)?")
_UNPARSED = r"⟨[CV]+⟩"
_TYPED_SYLLABLE = re.compile(
    rf"((?:{_UNPARSED})*)([C□]?)((?:{_UNPARSED})*)([V□])((?:{_UNPARSED})*)(C?)((?:{_UNPARSED})*)"
)
_WRITTEN = str.maketrans("ONDoncv", "CVC□□CV")
_TYPED = str.maketrans("<>〈〉_◻☐", "⟨⟩⟨⟩□□□", " /")
_SILENCE = "∅"


def spell(code: str) -> str:
    """Write a parse, given in the code of `syllable_parser`, as the book does."""
    dotted = _SYLLABLE.sub(r".\g<0>.", code).replace("..", ".")
    return re.sub(r"[cv]+", r"⟨\g<0>⟩", dotted).translate(_WRITTEN)


def _positions(code: str) -> str:
    """Keep only the syllable positions of a parse, whether they are filled or empty."""
    return code.replace("c", "").replace("v", "").upper()


def _overt(code: str) -> str:
    return spell(_positions(code)) or _SILENCE


def _code(text: str) -> str:
    """Read a parse as a user types it, into the code of `syllable_parser`."""
    code = ""
    for chunk in filter(None, text.upper().replace("[]", "□").translate(_TYPED).split(".")):
        if match := _TYPED_SYLLABLE.fullmatch(chunk):
            before, onset, inner, nucleus, later, coda, after = match.groups()
            onset = {"C": "O", "□": "o", "": ""}[onset]
            nucleus, coda = "N" if nucleus == "V" else "n", coda and "D"
            chunk = before.lower() + onset + inner.lower() + nucleus + later.lower() + coda + after.lower()
        elif re.fullmatch(rf"(?:{_UNPARSED})+", chunk):
            chunk = chunk.lower()
        else:
            raise InputError(
                f"“{chunk}” in “{text}” is not a syllable of the shape (C)V(C); write a parse as .□V.CV.⟨C⟩"
            )
        code += chunk.replace("⟨", "").replace("⟩", "")
    return code


def _heard(text: str) -> str:
    """Return the positions of an overt form. Without full stops, a consonant before a vowel is its onset."""
    bare = text.upper().translate(_TYPED).strip("[]")
    if bare in {_SILENCE, "Ø", "0"}:
        return ""
    return _positions(_code(re.sub(r"(C?V)", r".\1", bare) if set(bare) <= {"C", "V"} else text))


def _tableau_of(input: str, codes: Sequence[str]) -> Tableau:
    violations = as_violations(list(map(marks, codes)))
    return Tableau(input, tuple(map(spell, codes)), tuple(map(_overt, codes)), violations)


class Syllables(Shortlisting):
    name = "cv-syllables"
    title = "Basic CV Syllable Theory"
    notation = (
        "An input is a string of C and V, such as VCVC. A parse is written .□V.CV.⟨C⟩, or "
        "._V.CV.<C>: □ is an empty position and ⟨C⟩ an unparsed segment. Its overt form is .CV.CV."
    )

    @property
    def own_constraints(self) -> tuple[Constraint, ...]:
        return _CONSTRAINTS

    def read_input(self, text: str) -> str:
        input = text.upper().translate(_TYPED).strip()
        if len(input) > LONGEST_INPUT:
            raise InputError(f"an input has {len(input):,} segments, and the limit is {LONGEST_INPUT:,}")
        if not re.fullmatch("[CV]+", input):
            raise InputError(f"“{text}” is not an input; write a string of C and V, such as VCVC")
        return input

    def read_parse(self, input: str, text: str) -> str:
        code = _code(text)
        if (contained := code.translate(str.maketrans("ONDcv", "CVCCV", "on"))) != input:
            raise InputError(f"“{text}” is a parse of /{contained}/, not of /{input}/")
        return spell(code)

    def read_overt(self, input: str, text: str) -> str:
        positions = _heard(text)
        if max(len(input), len(positions)) > LONGEST_OVERT:
            raise InputError(f"an overt form and its input may each have at most {LONGEST_OVERT} segments")
        if positions.count("D") > input.count("C") or not can_sound_like(input, positions):
            raise InputError(f"no parse of /{input}/ sounds like “{text}”: a coda is never an empty position")
        return _overt(positions)

    def gen(self, input: str, overt: str) -> Gen:
        if len(input) > LONGEST_OVERT:
            raise InputError(
                f"with MaxEnt or an added constraint, an input may have at most {LONGEST_OVERT} segments"
            )
        return syllable_gen(input, _heard(overt) if overt else None)

    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        return _tableau_of(input, list(map(_code, parses)))

    def every_candidate(self, input: str) -> Tableau:
        raise InputError("empty positions can be added without end, so no table can hold all the candidates")

    def shortlist(self, input: str, parses: tuple[str, ...], overts: tuple[str, ...]) -> Tableau:
        """With only the five constraints, the optima of their few languages will do, in linear time."""
        if self.has_patterns:
            return super().shortlist(input, parses, overts)
        given = [
            *map(_code, parses),
            *(code for overt in overts for code in interpretations(input, _heard(overt))),
        ]
        # Parses with the same marks win or lose together, so one stands for them all.
        known = set(map(marks, given))
        others = sorted((code for code in optimal_parses(input) if marks(code) not in known), key=marks)
        return _tableau_of(input, [*dict.fromkeys(given), *others])

    def inputs(self, longest: int) -> Iterator[str]:
        return ("".join(each) for length in range(1, longest + 1) for each in product("CV", repeat=length))


GENERATOR = Syllables

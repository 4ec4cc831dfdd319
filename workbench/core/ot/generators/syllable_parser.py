"""Basic CV Syllable Theory as a use of the automaton over segments.

A parse is coded with one letter for each position or unparsed segment:

    O, N, D   an onset, nucleus or coda filled by an input segment
    o, n      an empty onset or nucleus
    c, v      an unparsed segment
"""

import re
from functools import cache

from workbench.core.ot.automaton.columns import Columns
from workbench.core.ot.automaton.edits import Symbol
from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Machine, Path, Word, one_root
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.paths import Paths
from workbench.core.ot.automaton.search import Search
from workbench.core.phonology.features import FeatureTable
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.notation import read_definition
from workbench.core.phonology.patterns import Role

_ONSETLESS = re.compile(r"(?:^|(?<=[NnD]))[cv]*[Nn]")
# Of two consonants, it is the one next to the nucleus that is shown as its onset. The marks are the same.
_EARLY_ONSET = re.compile(r"O([cv]*)c")

_SEGMENTS = FeatureTable(("syllabic",), (("C", "-"), ("V", "+")))
# Onset, NoCoda, Parse, FillNuc and FillOns: an unparsed segment is deleted, and an empty position inserted.
_DEFINITIONS = ("*.V", "*[coda]", "Max", "Dep(V)", "Dep(C)")
_ROLES: dict[str, Role] = {"O": "onset", "N": "nucleus", "D": "coda"}

# The theory has 23 languages, and these weights give one each. A test checks that they miss no optimum.
_WEIGHTS = [
    *[(2, 2, 1, 2, 2), (2, 2, 2, 1, 1), (1, 2, 2, 1, 2), (2, 1, 3, 2, 1), (1, 1, 3, 2, 2), (3, 2, 2, 1, 3)],
    *[(2, 3, 2, 3, 1), (1, 3, 2, 3, 2), (2, 1, 2, 4, 1), (1, 1, 2, 4, 2), (4, 1, 2, 4, 4), (5, 1, 3, 2, 5)],
    # No ranking gives the other eleven, in which a coda lets one repair do the work of two.
    *[(1, 1, 3, 4, 2), (2, 1, 3, 4, 1), (4, 1, 3, 6, 5), (5, 1, 3, 6, 4), (5, 1, 4, 3, 6), (6, 1, 4, 3, 5)],
    *[(6, 1, 3, 4, 6), (5, 1, 4, 6, 6), (6, 1, 4, 6, 5), (6, 1, 4, 5, 7), (7, 1, 4, 5, 6)],
]


def marks(code: str) -> tuple[int, int, int, int, int]:
    """Count the marks of Onset, NoCoda, Parse, FillNuc and FillOns."""
    unparsed = code.count("c") + code.count("v")
    return len(_ONSETLESS.findall(code)), code.count("D"), unparsed, code.count("n"), code.count("o")


@cache
def _machine() -> Machine:
    inventory = Inventory.of(_SEGMENTS, (), ())
    definitions = [read_definition(each, inventory, {}) for each in _DEFINITIONS]
    operations = Operations.allowed_by(definitions, inventory.everything)
    return Machine(inventory, definitions, operations._replace(syllables="simple", inserts_codas=False))


@cache
def _languages() -> list[Columns]:
    return [Columns(_machine(), weights) for weights in _WEIGHTS]


def _places(segments: str) -> tuple[int, ...]:
    return tuple(map(_machine().inventory.spellings.index, segments))


def _word(input: str) -> Word:
    return _machine().word(_places(input), one_root(len(input)))


def _heard(positions: str) -> Heard:
    return Heard(
        _places(re.sub("[OD]", "C", positions).replace("N", "V")), tuple(map(_ROLES.__getitem__, positions))
    )


def _code(path: Path) -> str:
    letters = _letters()
    code = "".join([letters[arc.edit.symbol] for arc in path[1:-1]])
    return _EARLY_ONSET.sub(r"c\1O", code)


@cache
def _letters() -> dict[Symbol, str]:
    letters = {}
    for segment, spelling in enumerate(_machine().inventory.spellings):
        letters[Symbol("delete", segment)] = spelling.lower()
        for code, role in _ROLES.items():
            letters[Symbol("keep", segment, role)], letters[Symbol("insert", segment, role)] = (
                code,
                code.lower(),
            )
    return letters


def optimal_parses(input: str) -> list[str]:
    """Find an optimal parse under every hierarchy and all weights, one for each set of marks.

    The time is linear in the length of the input.
    """
    word = _word(input)
    parses = dict.fromkeys(_code(each.path(word)) for each in _languages())
    return list({marks(code): code for code in reversed(parses)}.values())


def can_sound_like(input: str, positions: str) -> bool:
    return Search(_machine(), _WEIGHTS[0]).best(_word(input), _heard(positions)) is not None


def interpretations(input: str, positions: str) -> list[str]:
    """Find the unbounded parses of the input that have these positions (O, N and D), filled or empty."""
    codes = map(_code, Paths(_machine(), _word(input), _heard(positions)).unbounded())
    return sorted(codes, key=lambda code: -code.count("O"))

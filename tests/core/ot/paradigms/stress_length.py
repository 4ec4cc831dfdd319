"""Tesar's stress and length system, worked out by brute force, and its languages as paradigms."""

from dataclasses import replace
from itertools import permutations, product

from workbench import api
from workbench.core.ot.paradigms.table import Morpheme, Paradigm, Paradigms

SYLLABLES = ("s.", "s:", "S.", "S:")  # A capital is stressed, and a colon long.
INPUTS = list(product(SYLLABLES, repeat=2))
_CANDIDATES = [each for each in INPUTS if (each[0][0], each[1][0]) in (("S", "s"), ("s", "S"))]
_ROOTS, _SUFFIXES = "ptkm", "snlr"


def _marks(input, output):
    """These are NoLong, WSP, MainLeft, MainRight, IdentStress and IdentLength."""
    changes = (
        sum(one[part] != other[part] for one, other in zip(input, output, strict=True)) for part in (0, 1)
    )
    return "".join(output).count(":"), output.count("s:"), output[0][0] == "s", output[1][0] == "s", *changes


def language_of(order):
    return tuple(
        "".join(min(_CANDIDATES, key=lambda output: [_marks(input, output)[each] for each in order]))
        for input in INPUTS
    )


def languages():
    return sorted(set(map(language_of, permutations(range(6)))))


def _spelled(consonant, syllable):
    return "ˈ" * (syllable[0] == "S") + consonant + "a" + "ː" * (syllable[1] == ":")


def project(language, example=None):
    words = iter(language)
    rows = [
        Paradigm(
            Morpheme(f"r{row}"),
            tuple(
                f"{_spelled(root, word[:2])}-{_spelled(suffix, word[2:])}"
                for suffix, word in zip(_SUFFIXES, words, strict=False)
            ),
        )
        for row, root in enumerate(_ROOTS, 1)
    ]
    table = Paradigms(tuple(Morpheme(f"s{each}") for each in range(1, 5)), tuple(rows))
    return replace(example or api.load("stress-length"), paradigms=table)


def gives_exactly(hierarchy, language):
    """Every ordering of the strata must give the language, from all sixteen inputs."""
    orders = product(*map(permutations, hierarchy.strata))
    return all(language_of([each for stratum in order for each in stratum]) == language for order in orders)

"""The CV parser against an enumeration of Gen that shares no code with it."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from workbench.core.errors import InputError
from workbench.core.ot.evaluation.pooling import pooled
from workbench.core.ot.generators.syllables import Syllables
from workbench.core.ot.hierarchy import Hierarchy

GEN = Syllables({})
HIERARCHIES = sorted(
    {Hierarchy(levels) for levels in product(range(5), repeat=5)}, key=lambda each: each.strata
)


@cache
def enumerated(rest, last="", empties=4):
    """(overt form, marks) for every parse with at most four empty positions."""
    found = set() if rest or last == "onset" else {("", (0, 0, 0, 0, 0))}
    bare, start = last != "onset", "." * (last != "onset")
    moves = [(1, last, "", (0, 0, 1, 0, 0))] * bool(rest)
    moves += [(1, "onset", ".C", (0, 0, 0, 0, 0))] * (rest[:1] == "C" and bare)
    moves += [(1, "coda", "C", (0, 1, 0, 0, 0))] * (rest[:1] == "C" and last == "nucleus")
    moves += [(1, "nucleus", start + "V", (bare, 0, 0, 0, 0))] * (rest[:1] == "V")
    moves += [(0, "onset", ".C", (0, 0, 0, 0, 1))] * (empties > 0 and bare)
    moves += [(0, "nucleus", start + "V", (bare, 0, 0, 1, 0))] * (empties > 0)
    for taken, position, sound, marks in moves:
        for overt, more in enumerated(rest[taken:], position, empties - (not taken)):
            found.add((sound + overt, tuple(map(sum, zip(marks, more, strict=True)))))
    return found


def bests(rows, hierarchies=HIERARCHIES):
    return [min(pooled(np.array(rows), each).tolist()) for each in hierarchies]


@pytest.mark.parametrize("input", list(GEN.inputs(4)))
def test_the_rows_hold_the_optimum_of_every_stratified_hierarchy(input):
    tableau, everything = GEN.source(input).tableau, enumerated(input)
    assert len(HIERARCHIES) == 541
    assert bests(tableau.violations) == bests(list({marks for _, marks in everything}))
    for form, overt, marks in zip(tableau.forms, tableau.overts, tableau.violations.tolist(), strict=True):
        assert (overt[:-1], tuple(marks)) in everything
        assert GEN.read_parse(input, form) == form


@pytest.mark.parametrize(
    ("input", "overt"), [("VCVC", ".CV.CV."), ("CCV", ".CVC.CV."), ("VVC", ".CV."), ("CVCV", ".V.CVC.")]
)
def test_the_rows_hold_the_best_parse_of_an_overt_form(input, overt):
    tableau = GEN.source(input, overts=(overt,)).tableau
    parses = [marks for heard, marks in enumerated(input) if heard + "." == overt]
    assert bests(tableau.violations[list(tableau.parses[overt])]) == bests(parses)


def test_vcvc_has_nine_contenders():
    assert len(GEN.source("VCVC").tableau) == 9


def test_a_long_input():
    marks = GEN.source("VCCV" * 2000).tableau.violations.tolist()
    assert [0, 2000, 0, 0, 2000] in marks and [0, 0, 2000, 0, 2000] in marks


def test_forms_may_be_typed_on_a_plain_keyboard():
    assert GEN.read_parse(GEN.read_input(" /vcvc/ "), "._v.cv.<c>") == ".□V.CV.⟨C⟩"
    assert GEN.read_overt("VCVC", "CVCV") == GEN.read_overt("VCVC", ".□V.CV.⟨C⟩") == ".CV.CV."


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: GEN.read_input("CXV"), "string of C and V"),
        (lambda: GEN.read_input("C" * 300_000), "limit"),
        (lambda: GEN.read_parse("CCV", ".CCV."), "not a syllable"),
        (lambda: GEN.read_parse("CVC", ".CV."), "parse of /CV/"),
        (lambda: GEN.read_overt("V", ".CVC."), "no parse"),
    ],
)
def test_what_cannot_be_read_is_explained(read, cause):
    with pytest.raises(InputError, match=cause):
        read()

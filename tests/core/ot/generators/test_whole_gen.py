"""Sums and optima over all of Gen, against listing the candidates one by one."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from tests.core.ot.systems import report_of, steps_of
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.generators.shortlisting import Shortlisting
from workbench.core.ot.generators.stress import Stress
from workbench.core.ot.generators.syllables import Syllables, spell
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.patterns import count_marks
from workbench.core.ot.source import Listed
from workbench.core.ot.weighted.frequencies import UNLISTED, compare

CV = Syllables({})
WELL_FORMED = re.compile(r"[cv]*(?:(?:[Oo][cv]*)?[Nn][cv]*(?:D[cv]*)?)*")
SEVENTY_THIRTY = OtDocument.generated(
    "cv-syllables", entries=(Entry("CV", ".CV.", 70), Entry("CV", ".V.", 30)), hidden=True
)


@cache
def codes(rest, empties):
    """Every string of positions and unparsed segments with at most so many empty positions."""
    found = [] if rest else [""]
    for letter in {"C": "ODc", "V": "Nv", "": ""}[rest[:1]]:
        found += [letter + each for each in codes(rest[1:], empties)]
    for letter in "on" if empties else "":
        found += [letter + each for each in codes(rest, empties - 1)]
    return found


def listed(input, empties):
    return CV.judged(input, [spell(code) for code in codes(input, empties) if WELL_FORMED.fullmatch(code)])


@pytest.mark.parametrize("input", ["V", "CV", "VC", "CCV"])
def test_maxent_sums_over_all_of_an_infinite_gen(input):
    grammar, everything = Weights((0.5, 0.2, 0.7, 4.5, 4.0), "maxent"), listed(input, 6)
    expected = dict(zip(everything.forms, grammar.probabilities(Listed((), everything)), strict=True))
    source = CV.source(input, overts=(".CV.",))
    tableau, found = source.tableau, grammar.probabilities(source)
    assert found == pytest.approx([expected[form] for form in tableau.forms], rel=1e-7)
    heard = sum(expected[everything.forms[row]] for row in everything.parses[".CV."])
    assert grammar.overt_probabilities(source, [".CV."], found) == pytest.approx([heard], rel=1e-7)
    for profile in tableau.violations:
        assert CV.lattice(input).count_with(profile) == (everything.violations == profile).all(axis=1).sum()


def test_the_sum_diverges_just_when_an_empty_syllable_is_too_cheap():
    """There are two empty syllables, .□. and .□□., and together their odds must be less than 1."""
    for excess, finite in [(0.001, True), (-0.001, False)]:
        grammar = Weights((0, 1, 1, math.log(2) + excess, 0), "maxent")
        assert grammar.probabilities(CV.source("CV")).any() == finite


def test_one_grammar_gives_one_probability_however_it_is_asked():
    learned = api.learn(SEVENTY_THIRTY, "maxent")
    predicted = learned.report["frequencies"][0]["predicted"]
    [own], [asked] = api.evaluate(learned.project), api.evaluate(learned.project, inputs=["CV"])
    outputs = compare(learned.project.problem, learned.project.grammar).outputs
    assert [own["overt_probability"], asked["overt_probability"], outputs[0].predicted] == pytest.approx(
        [predicted] * 3
    )
    assert outputs[-1].form == UNLISTED and sum(each.predicted for each in outputs) == pytest.approx(1)
    # At best the odds are 1 for .CV., x for ⟨C⟩.V. and x² for ⟨CV⟩, where 170x² + 70x = 30.
    x = (math.sqrt(70**2 + 4 * 170 * 30) - 70) / 340
    assert predicted == pytest.approx(1 / (1 + x + x * x), abs=1e-6)


def test_one_datum_is_fitted_by_weights_that_exclude_all_the_others():
    document = OtDocument.generated("cv-syllables", entries=(Entry("CV", ".CV.", 1),))
    last, everything = steps_of(document, "maxent")[-1], listed("CV", 4)
    assert last.outcome.converged and "FillNuc" in last.outcome.details["unbounded"]
    assert last.grammar.probabilities(Listed((), everything))[everything.forms.index(".CV.")] > 0.999


def test_maxent_sums_over_every_parse_of_a_long_word():
    system, grammar = (
        Stress({"clash": True, "lapse": True}),
        Weights(tuple(np.linspace(0.1, 1, 14)), "maxent"),
    )
    input, overt = system.read_input("LHLLHLLH"), "L2 H L1 L H2 L L H2"
    source, whole = system.source(input, overts=(overt,)), Listed((), system.whole_tableau(input))
    tableau, everything = source.tableau, whole.tableau
    expected, found = grammar.probabilities(whole), grammar.probabilities(source)
    assert len(tableau) < len(everything) == 9792
    assert found == pytest.approx([expected[everything.forms.index(form)] for form in tableau.forms])
    assert grammar.overt_probabilities(source, [overt], found) == pytest.approx(
        grammar.overt_probabilities(whole, [overt], expected)
    )


def test_basic_cv_theory_has_12_languages_in_ot_and_23_in_harmonic_grammar():
    tables = [CV.source(input).tableau.violations for input in CV.inputs(4)]

    def languages(weightings):
        penalties = [table @ np.array(weightings).T for table in tables]
        untied = np.all([(each == each.min(axis=0)).sum(axis=0) == 1 for each in penalties], axis=0)
        return {tuple(winners) for winners in np.array([each.argmin(axis=0) for each in penalties]).T[untied]}

    assert len(languages(list(permutations(30 ** np.arange(5))))) == 12
    assert len(languages(list(product(range(1, 9), repeat=5)))) == 23


@pytest.mark.parametrize("input", [*list(CV.inputs(4))[::3], "CCCVVCC", "VCCCCVCCVC"])
def test_the_parser_lists_every_candidate_that_any_weights_make_optimal(input):
    rows, others = CV.source(input).tableau.violations, Shortlisting.shortlist(CV, input, (), ()).violations
    for other in others:
        # The greatest lead that weights adding up to 1 can give it over all the rows.
        leads = np.column_stack([other - rows, np.ones(len(rows))])
        best = linprog(
            [0] * 5 + [-1], leads, np.zeros(len(rows)), [[1] * 5 + [0]], [1], [(0, 1)] * 5 + [(None, 1)]
        )
        assert -best.fun < 1e-9


def test_harmonic_grammar_learns_a_language_that_no_ranking_gives():
    entries = Entry("C", "⟨C⟩", 1), Entry("CC", ".C□C.", 1)
    document = OtDocument.generated("cv-syllables", entries=entries)
    assert not report_of(document, "rcd")["converged"]
    weights = report_of(document, "hg")["weights"]
    for input, form, _ in entries:
        everything = listed(input, 4)
        assert everything.forms[(everything.violations @ list(weights.values())).argmin()] == form


@pytest.mark.parametrize(
    ("system", "input", "pattern"),
    [
        (CV, "VCCV", "CC"),
        (CV, "CVV", "[V□][V□]"),
        (CV, "VCVC", "[V□]#"),
        (CV, "VVC", "#⟨"),
        (CV, "CCV", r"⟨[CV]+⟩\.C"),
        (Stress({}), "L H L L H L L H", r"\(H[12] L\)"),
        (Stress({}), "L L L L L L L L", "[12]#"),
        (Stress({}), "H L L H L L H L", "1[LH2]*2"),
    ],
)
def test_an_added_constraint_judges_all_of_gen(system, input, pattern):
    everything = listed(input, 5) if system is CV else system.whole_tableau(input)
    whole = np.column_stack([everything.violations, count_marks(pattern, (), everything.forms)])[:, 1:]
    constraints = (*system.constraints[1:], Constraint("New", pattern=pattern))
    source, chance = type(system)({}, constraints).source(input), np.random.default_rng(0)
    tableau = source.tableau
    assert whole[:, -1].any() and not source.complete
    for _ in range(300):
        weights = np.exp(chance.uniform(0, chance.choice([1, 12]), whole.shape[1]))
        assert (tableau.violations @ weights).min() == pytest.approx((whole @ weights).min())
    weights = chance.uniform(0.5, 1, whole.shape[1]) + 5 * np.array(
        ["Fill" in each.name for each in constraints]
    )
    total = np.exp(-whole @ weights).sum()
    found = Weights(tuple(weights), "maxent").probabilities(source)
    assert found == pytest.approx(np.exp(-tableau.violations @ weights) / total, rel=1e-6)


def test_maxent_says_so_if_nothing_penalises_empty_syllables():
    document = replace(SEVENTY_THIRTY, constraints=CV.constraints[1:3])
    with pytest.raises(InputError, match="the sum over all candidates is infinite"):
        steps_of(document, "maxent")


def test_a_pattern_that_cannot_be_followed_is_a_fault_of_its_input():
    constraints = (*CV.constraints, Constraint("New", pattern="(?<=V)C"))
    [fault, _] = replace(SEVENTY_THIRTY, constraints=constraints).faults()
    assert "cannot look back" in fault.message

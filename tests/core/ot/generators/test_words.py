"""The automaton against brute force, on random small systems."""

import math
import re
from collections import Counter
from itertools import permutations
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.core.ot.brute_force import refinements
from tests.core.ot.systems import hierarchies
from tests.core.ot.words import CONSTRAINTS, TABLE, VALUES, candidates, words
from workbench import api
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.analysis.typology import typology
from workbench.core.ot.automaton import search
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import write_ranking
from workbench.core.ot.probing import every_optimum
from workbench.core.phonology.notation import is_faithfulness

INSERTABLE, MOST_INSERTIONS = "pi", 3
FAITHFULNESS = list(filter(is_faithfulness, CONSTRAINTS))
MARKEDNESS = [each for each in CONSTRAINTS if each not in FAITHFULNESS]


@st.composite
def systems(draw, most_constraints=7, inputs=1):
    """Some constraints and inputs. Any insertion is marked, so that brute force can count them."""
    chance = draw(st.randoms(use_true_random=True))
    faithful = chance.sample(FAITHFULNESS, chance.randint(2, most_constraints - 2))
    faithful += chance.sample(["Max", "Dep"], chance.randint(0, 2))
    if any(name.startswith("Dep") for name in faithful):
        faithful.insert(0, "Dep")
    faithful = list(dict.fromkeys(faithful))[: most_constraints - 2]
    names = [*faithful, *chance.sample(MARKEDNESS, most_constraints - len(faithful))]
    shapes = (chance.choice(["x", "xx", "xxx", "xx+x", "x+xx"]) for _ in range(inputs))
    inputs = list(dict.fromkeys(re.sub("x", lambda _: chance.choice(list(VALUES)), each) for each in shapes))
    system = System(tuple(names), inputs)
    assume(all(system.every(each) for each in inputs))
    return system


class System:
    def __init__(self, names, inputs):
        self.names, self.inputs = names, inputs

    def __repr__(self):
        return f"System({self.names}, {self.inputs})"

    def document(self, outputs=None):
        pairs = zip(self.inputs, outputs, strict=True) if outputs else zip(self.inputs)
        return words(pairs, self.names, TABLE, insert=",".join(INSERTABLE), syllables="complex")

    @property
    def source(self):
        return self.document().problem.sources[0]

    def every(self, input=None):
        return candidates(input or self.inputs[0], self.names, INSERTABLE, MOST_INSERTIONS)

    def within_reach(self, marks):
        return "Dep" not in self.names or marks[self.names.index("Dep")] <= MOST_INSERTIONS

    def optima(self, order, input=None):
        """The marks of the optima, and their sounds."""
        best = min(
            (marks for _, marks in self.every(input)), key=lambda marks: [marks[each] for each in order]
        )
        return best, {form for form, marks in self.every(input) if marks == best}

    def is_covered(self):
        """Say whether brute force has every candidate that could win."""
        problem = self.document().problem.with_contenders
        return all(
            self.within_reach(marks) for each in problem.tableaux for marks in each.violations.tolist()
        )


@given(systems())
def test_each_candidate_is_one_path_with_the_right_marks(system):
    lattice = system.source.lattice()
    for marks, count in list(Counter(marks for _, marks in system.every()).items())[:12]:
        assert lattice.count_with(marks) == count


@given(systems(), st.data())
def test_the_optima_of_a_ranking(system, data):
    order = data.draw(st.permutations(range(len(system.names))))
    found = system.source.cheapest(Hierarchy.total(order).costs, most=1000)
    assume(system.within_reach(found[0].marks))
    assert (found[0].marks, {each.overt for each in found}) == system.optima(order)
    for each in found:
        assert [len(system.source.account(each).marks(at)) for at in range(len(order))] == list(each.marks)


@given(systems(), st.data())
def test_the_optimum_and_the_best_parses_under_weights(system, data):
    costs = tuple(data.draw(st.integers(1, 9)) for _ in system.names)
    heard = data.draw(st.sampled_from(system.every()))[0]
    for overt in ("", heard):
        best = system.source.cheapest(costs, overt)[0]
        assume(system.within_reach(best.marks))
        assert (best.overt, best.marks) in system.every()
        assert best.cost(costs) == min(
            np.dot(costs, marks) for form, marks in system.every() if overt in ("", form)
        )


@given(systems(5), st.data())
def test_what_wins_under_every_ordering_of_the_strata(system, data):
    assume(system.is_covered())
    hierarchy = data.draw(hierarchies(len(system.names)))
    expected = [system.optima(order) for order in refinements(hierarchy)]
    winners = {marks for marks, _ in expected}
    assert {tied[0].marks for tied in every_optimum(system.source, hierarchy)} == winners

    heard = data.draw(st.sampled_from(sorted(set().union(*(forms for _, forms in expected)))))
    problem = system.document([heard]).problem
    assert problem.produces(hierarchy, problem.data[0]) == all(heard in forms for _, forms in expected)

    grammar = Ranking(hierarchy)
    evaluation = grammar.evaluate(grammar.illustrated(problem.sources[0], [heard]))
    assert evaluation.undecided == (len(winners) > 1)
    listed = [each.marks for each in evaluation.tableau.candidates]
    assert sorted(evaluation.optimal) == [row for row, marks in enumerate(listed) if marks in winners]

    ranking = write_ranking(hierarchy, problem.constraints)
    [optimum] = api.evaluate(system.document(), ranking)
    said = {re.sub(r"⟨.⟩|\.", "", each) for each in (optimum["form"], *optimum["ties"])}
    assert said == set().union(*(forms for _, forms in expected))


@settings(max_examples=25)
@given(
    systems(5, 3), st.data(), st.sampled_from(["edcd", "mrcd", "rcd", "cd", "bcd", "lfcd", "idl", "best-fit"])
)
def test_a_learner_succeeds_just_when_some_ranking_gives_the_data_and_nothing_else(system, data, learner):
    assume(system.is_covered())
    orders = list(permutations(range(len(system.names))))
    languages = [[system.optima(order, each)[1] for each in system.inputs] for order in orders]
    # Each output is an optimum of some ranking, but not always of the same one.
    outputs = [min(data.draw(st.sampled_from(languages))[at]) for at in range(len(system.inputs))]
    learned, report = api.learn(system.document(outputs), learner)
    fits = any(all(map(set.__contains__, language, outputs)) for language in languages)
    assert (report["converged"] or "ties" in report) == fits
    for order in refinements(learned.grammar.hierarchy) if fits else ():
        said = languages[orders.index(tuple(order))]
        assert all(map(set.__contains__, said, outputs))
        assert (
            not report["converged"]
            or order != learned.grammar.hierarchy.order
            or said == [{each} for each in outputs]
        )


@settings(max_examples=25)
@given(systems(5, 3), st.data())
def test_the_ranking_arguments_allow_just_the_rankings_that_give_the_parses(system, data):
    assume(system.is_covered())
    target = data.draw(st.permutations(range(len(system.names))))
    analysis = analyse(
        system.document([min(system.optima(target, each)[1]) for each in system.inputs]).problem
    )
    parses = [analysis.problem.parse(each).marks for each in analysis.problem.data]
    giving = [
        order
        for order in permutations(target)
        if [system.optima(order, each)[0] for each in system.inputs] == parses
    ]
    assert analysis.rankings == len(giving) > 0


@settings(max_examples=25)
@given(systems(5, 3))
def test_the_typology_has_the_languages_of_all_rankings(system):
    assume(system.is_covered())
    found = typology(system.document().problem)
    languages = (
        tuple(tableau.candidate(row).marks for tableau, row in zip(found.problem.tableaux, rows, strict=True))
        for rows in found.winners.tolist()
    )
    orders = permutations(range(len(system.names)))
    expected = Counter(tuple(system.optima(order, each)[0] for each in system.inputs) for order in orders)
    assert dict(zip(languages, found.rankings, strict=True)) == expected


@given(systems(), st.data())
def test_maxent_sums_over_all_of_gen(system, data):
    # Insertion is so dear that what brute force leaves out is negligible.
    weights = [12 if name == "Dep" else data.draw(st.floats(0, 1.5)) for name in system.names]
    assume("Dep" not in system.names or any(not marks[0] for _, marks in system.every()))
    heard = data.draw(st.sampled_from(system.every()))[0]
    odds = [(form, np.exp(-np.dot(weights, marks))) for form, marks in system.every()]
    expected = sum(each for form, each in odds if form == heard) / sum(each for _, each in odds)
    evaluation = Weights(tuple(weights), "maxent").evaluate(system.document([heard]).problem.sources[0])
    assert evaluation.overt_probabilities([heard]) == pytest.approx([expected], abs=1e-7)


@given(systems(), st.data())
def test_looking_ahead_loses_no_optimum_of_a_long_word(system, data):
    con = system.document().words.con
    word = con.word(data.draw(st.text(list(VALUES), min_size=20, max_size=40)) + "a")
    costs = data.draw(hierarchies(len(system.names))).costs
    found = []
    for patience in (-1000, math.inf):
        with patch.object(search, "_PATIENCE", patience):
            best = search.Search(con.machine, costs).best(word)
        outputs = best.outputs(50) if best else []
        found.append(
            (
                best and best.cost,
                len(outputs),
                len(outputs) < 50 and {con.candidate(each).overt for each in outputs},
            )
        )
    assert found[0] == found[1]

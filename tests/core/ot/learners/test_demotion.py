"""CD, EDCD, RCD and MRCD against the book's theorems, checked by brute force."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.brute_force import best_marks, fits, refinements
from tests.core.ot.systems import hierarchies, steps_of, systems, table
from workbench import formats
from workbench.core.document import Settings
from workbench.core.errors import InputError
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Datum

LEARNERS = ["cd", "edcd", "rcd", "mrcd"]


def last(document, learner, seed=0, trials=None, **options):
    return steps_of(document, learner, trials, seed, **options)[-1]


@pytest.mark.parametrize("learner", LEARNERS)
@given(document=systems(fixed=True), seed=st.integers(0, 9))
def test_theorems_3_12_and_3_13_from_a_flat_start(learner, document, seed):
    step, size = last(document, learner, seed, order="shuffled"), len(document.constraints)
    assert step.outcome.converged and step.right == 1
    assert all(fits(document, order) for order in refinements(step.grammar.hierarchy))
    assert step.updates <= size * (size - 1) // 2


@pytest.mark.parametrize("learner", ["cd", "edcd", "mrcd"])
@given(document=systems(fixed=True), data=st.data())
def test_theorems_3_14_and_3_15_from_any_start(learner, document, data):
    size = len(document.constraints)
    step = last(replace(document, start=Ranking(data.draw(hierarchies(size)))), learner)
    assert all(fits(document, order) for order in refinements(step.grammar.hierarchy))
    assert step.updates <= size * (size - 1)


@given(systems(fixed=True))
def test_from_a_flat_start_all_four_agree(document):
    assert len({last(document, learner).grammar for learner in LEARNERS}) == 1


@given(systems(fixed=True), st.data())
def test_every_step_keeps_the_universal_subhierarchies(document, data):
    document = replace(
        document, start=Ranking(data.draw(hierarchies(len(document.constraints)))), settings=Settings("cd")
    )
    for step in document.learn():
        assert all(
            step.grammar.hierarchy.levels[high] < step.grammar.hierarchy.levels[low]
            for high, low in document.fixed
        )


@pytest.mark.parametrize("learner", LEARNERS)
@given(document=systems(consistent=False, fixed=True))
def test_no_ranking_fits_exactly_when_none_does_and_the_conflict_is_minimal(learner, document):
    outcome, names = last(document, learner).outcome, [each.name for each in document.constraints]

    def possible(document):
        return any(fits(document, order) for order in permutations(range(len(names))))

    def only(pairs):
        rows = ([winner.marks, loser.marks] for _, winner, loser in pairs)
        return table(names, *rows, fixed=document.fixed)

    assert outcome.converged == possible(document) == (not outcome.conflict)
    if pairs := outcome.conflict:
        assert not possible(only(pairs))
        assert all(possible(only(set(pairs) - {each})) for each in pairs)


@given(systems(consistent=False), st.data())
def test_a_datum_is_right_only_if_every_refinement_produces_it(document, data):
    hierarchy, problem = data.draw(hierarchies(len(document.constraints))), document.problem
    wrong = [
        datum
        for datum, each in zip(problem.data, problem.tableaux, strict=True)
        if any(
            best_marks(each.violations, order) != each.violations[0].tolist()
            for order in refinements(hierarchy)
        )
    ]
    assert (
        problem.wrong(hierarchy)
        == wrong
        == [each for each in problem.data if not problem.produces(hierarchy, each)]
    )


@settings(max_examples=400)
@given(systems(consistent=False), st.data())
def test_an_overt_form_is_right_if_each_refinement_produces_any_one_of_its_parses(document, data):
    hierarchy, tableau = data.draw(hierarchies(len(document.constraints))), document.tableaux[0]
    parses = data.draw(st.lists(st.integers(0, len(tableau) - 1), min_size=1, unique=True))
    marks = tableau.violations[parses].tolist()
    expected = all(best_marks(tableau.violations, order) in marks for order in refinements(hierarchy))
    assert document.problem.produces(hierarchy, Datum(0, "", tuple(parses), 1)) == expected


def test_pooling_misses_an_error_that_the_default_finds():
    document = table("AB", [[0, 1], [2, 0]])
    assert last(document, "edcd").grammar == Ranking(Hierarchy((0, 1)))
    pooled = last(document, "edcd", errors="pooled")
    assert (pooled.updates, pooled.outcome.converged) == (0, False)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_loser_with_the_winners_marks_is_named_and_the_rest_is_ranked(learner):
    document = table("AB", [[0, 1], [0, 1], [1, 0]], settings=Settings(learner))
    report = document.report(list(document.learn()))
    assert report["strata"] == [["A"], ["B"]]
    assert report["ties"] == [{"input": "in0", "winner": "out0", "loser": "out1"}]


@pytest.mark.parametrize("learner", ["cd", "edcd", "mrcd"])
@pytest.mark.parametrize("trials", [0, 1, 10**9])
def test_exactly_the_trials_asked_for_are_presented(learner, trials):
    step = last(table("ABC", [[0, 1, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 0]]), learner, trials=trials)
    assert (step.trial, step.updates) == (trials, min(trials, 2))


def test_more_than_64_constraints():
    size = 70
    rows = [[int(place == each) for place in range(size)] for each in range(size)]
    document = table(
        [f"C{each}" for each in range(size)], *([rows[each + 1], rows[each]] for each in range(size - 1))
    )
    assert {last(document, learner).grammar for learner in LEARNERS} == {
        Ranking(Hierarchy(tuple(range(size))))
    }


def test_circular_fixed_rankings_are_refused():
    with pytest.raises(InputError, match="circle"):
        last(table("AB", [[0, 1], [1, 0]], fixed=((0, 1), (1, 0))), "cd")


@pytest.mark.parametrize("learner", LEARNERS)
def test_ilokano_gives_otsofts_strata(corpora, learner):
    document = formats.open_file(corpora / "ot/otsoft/hayes-ilokano.txt").document
    strata = [
        {document.constraints[each].label for each in stratum}
        for stratum in last(document, learner).grammar.hierarchy.strata
    ]
    assert strata == [
        {"Dep(h)", "Dep(+cons)", "Max", "Max-stem", "*VV", "Id(lo)", "*Nonhigh glide"},
        {"Dep"},
        {"Id(syl)", "Id(hi)"},
    ]


@pytest.mark.parametrize("learner", ["rcd", "bcd", "lfcd", "best-fit"])
@pytest.mark.parametrize("trials", [0, 1, 2, 10**9])
def test_a_batch_learner_hears_only_its_trials_and_is_judged_on_all(learner, trials):
    document = table("ABCD", [[0, 1, 0, 0], [1, 0, 0, 0]], [[0, 0, 0, 1], [0, 0, 1, 0]])
    step = last(document, learner, trials=trials)
    assert (step.trial, step.right, step.outcome.converged) == (trials, min(trials, 2) / 2, trials > 1)


@pytest.mark.parametrize("learner", ["rcd", "bcd", "lfcd", "best-fit"])
@given(document=systems(consistent=False, fixed=True))
def test_every_step_keeps_the_fixed_rankings_even_when_nothing_fits(learner, document):
    for step in replace(document, settings=Settings(learner)).learn():
        assert all(
            step.grammar.hierarchy.levels[high] < step.grammar.hierarchy.levels[low]
            for high, low in document.fixed
        )


@given(st.data(), systems(consistent=False))
def test_all_tableaux_at_once_have_the_optima_of_each(data, document):
    hierarchy = data.draw(hierarchies(len(document.constraints)))
    expected = []
    for tableau in document.tableaux:
        sums = [[sum(row[list(stratum)]) for stratum in hierarchy.strata] for row in tableau.violations]
        expected += [each == min(sums) for each in sums]
    assert document.problem.competitions.optimal(hierarchy).tolist() == expected

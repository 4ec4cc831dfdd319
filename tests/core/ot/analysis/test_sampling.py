"""Sampled typologies, and outputs that occur together, against trying every ranking."""

from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot import brute_force
from tests.core.ot.systems import problems
from workbench import api
from workbench.core.ot.analysis.limits import finish
from workbench.core.ot.analysis.sampling import rankings, surveying
from workbench.core.ot.analysis.together import Wish, together
from workbench.core.ot.analysis.typology import typology
from workbench.core.ot.erc import Ercs, rank


def test_every_ranking_that_respects_the_fixed_ones_is_drawn_equally_often():
    """Choosing evenly among the constraints that are free would put 3 first too often."""
    fixed = (0, 1), (1, 2), (3, 2)
    drawn, allowed = (
        Counter(map(tuple, islice(rankings(Ercs.of_fixed(fixed, 5), 0), 30_000))),
        brute_force.rankings(5, fixed),
    )
    assert set(drawn) == set(allowed)
    assert list(drawn.values()) == pytest.approx([30_000 / len(allowed)] * len(allowed), rel=0.1)


def test_shares_and_coverage_are_those_of_the_whole_typology():
    problem = api.load("metrical-stress").problem
    whole, sample = typology(problem), finish(surveying(problem, sample=4000))
    shares = {
        winners.tobytes(): count / whole.total
        for winners, count in zip(whole.winners, whole.rankings, strict=True)
    }
    true = [shares[each.tobytes()] for each in sample.winners]
    assert [each / sample.total for each in sample.rankings] == pytest.approx(true, abs=0.01)
    assert sample.coverage == pytest.approx(sum(true), abs=0.02) and sample.coverage < 0.95


@given(problems(), st.randoms(use_true_random=True))
def test_outputs_occur_together_just_when_some_ranking_gives_them(problem, chance):
    sample, languages = finish(surveying(problem, sample=1)), brute_force.languages(problem)
    wishes = [
        Wish(index, "", chance.sample(range(len(tableau)), min(len(tableau), chance.randint(1, 2))))
        for index, tableau in enumerate(problem.tableaux)
    ]

    def granted(language, some):
        return all(set(language[each.tableau]) & set(each.rows) for each in some)

    def possible(some):
        return any(granted(each, some) for each in languages)

    ercs, conflict = together(sample, wishes)
    assert bool(ercs) == possible(wishes)
    if ercs:
        assert granted(
            [brute_force.optimal(each.violations, rank(ercs).order) for each in problem.tableaux], wishes
        )
    else:
        assert not possible(conflict) and all(
            possible([each for each in conflict if each is not spared]) for spared in conflict
        )

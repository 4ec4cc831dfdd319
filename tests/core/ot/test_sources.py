"""Learners, analyses and views work on a source that lists nothing but what was heard."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.brute_force import optimal, refinements
from tests.core.ot.systems import hierarchies, problems, project_of
from workbench import api
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.analysis.typology import typology
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import learners
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Tableau, TypedTableau
from workbench.render.outputs import output
from workbench.render.tableau import Drawing


@dataclass(eq=False)
class OnDemand(Source):
    """It knows all the candidates, as an automaton would, but gives one up only when it is asked."""

    gen: Listed

    def optima(self, hierarchy):
        return [each._replace(row=None) for each in self.gen.optima(hierarchy)]

    def best_parses(self, overt, hierarchy):
        return [each._replace(row=None) for each in self.gen.best_parses(overt, hierarchy)]

    def rival(self, winner, hierarchy):
        found = self.gen.rival(winner, hierarchy)
        return found and found._replace(row=None)

    def with_contenders(self, overts=()):
        everything = self.gen.tableau
        return Listed(
            self.constraints, self.tableau.including(map(everything.candidate, range(len(everything))))
        )

    def shares(self, weights):
        return self.with_contenders().shares(weights)[: len(self.tableau)]

    def overt_shares(self, weights, overts):
        return self.gen.overt_shares(weights, overts)

    def lattice(self, overt=""):
        return None


def unlisted(problem):
    """The same problem, with one parse of each datum as the only rows."""
    sources, data = [], []
    for index, gen in enumerate(problem.sources):
        heard = problem.attested(index)
        empty = Tableau(gen.tableau.input, (), (), np.zeros((0, len(problem.constraints)), np.int32))
        sources.append(OnDemand(problem.constraints, empty.including(map(problem.parse, heard)), gen))
        data += [datum._replace(parses=(row,)) for row, datum in enumerate(heard)]
    return replace(problem, sources=tuple(sources), data=tuple(data))


def runs(document, learner):
    """The steps on the document's own tableaux, and then on a source that lists no loser."""
    job = document.with_settings(learner=learner).job()
    learn = learners()[learner].learn
    return list(learn(job)), list(learn(replace(job, problem=unlisted(job.problem))))


@pytest.mark.parametrize("learner", ["edcd", "mrcd", "rip-cd"])
@given(problems(consistent=True))
def test_losers_arrive_during_the_run_and_teach_just_what_listed_ones_do(learner, problem):
    listed, asked = runs(project_of(problem), learner)
    assert [each.grammar for each in asked] == [each.grammar for each in listed]
    assert [each.right for each in asked] == [each.right for each in listed]
    assert all(step.pair.loser.row is None for step in asked if step.informative)


@pytest.mark.parametrize("learner", learners())
def test_every_learner_learns_the_syllables_from_a_source_that_lists_no_loser(learner):
    document = replace(api.load("cv-syllables"), lesson=())
    listed, asked = runs(document, learner)
    assert asked[-1].outcome.converged and listed[-1].outcome.converged
    assert asked[-1].grammar.gives_winners(unlisted(document.problem), pool=learner == "rip-cd")


@pytest.mark.parametrize("learner", ["rip-cd", "idl", "best-fit"])
def test_hidden_structure_is_found_among_parses_that_were_not_listed(learner):
    document = api.load("metrical-stress")
    listed, asked = runs(document, learner)
    assert asked[-1].outcome.converged == listed[-1].outcome.converged
    assert asked[-1].right == listed[-1].right


@given(problems(), st.data())
def test_a_rival_beats_the_winner_under_some_refinement_and_is_found_if_there_is_one(problem, data):
    hierarchy = data.draw(hierarchies(len(problem.constraints)))
    for datum, source in zip(problem.data, problem.sources, strict=True):
        winners = [optimal(source.tableau.violations, order) for order in refinements(hierarchy)]
        defeats = {row for rows in winners if datum.parses[0] not in rows for row in rows}
        rival = source.rival(problem.parse(datum), hierarchy)
        assert rival.row in defeats if defeats else rival is None


def test_analyses_ask_for_the_contenders():
    problem = api.load("cv-syllables").problem
    assert analyse(unlisted(problem)).bases == analyse(problem).bases
    assert typology(unlisted(problem)).rankings == typology(problem).rankings


def test_a_loser_that_arrived_during_a_run_is_drawn():
    document = api.load("cv-syllables")
    step = next(each for each in runs(document, "edcd")[1] if each.informative)
    stranger = step.pair.loser._replace(form="new", marks=(9, 9, 9, 9, 9))
    drawing = Drawing(document.problem, step.tableau, step.grammar, including=[step.pair.loser, stranger])
    assert len(drawing.tableau) == len(document.problem.tableaux[step.tableau]) + 1
    assert drawing.rows[-1] == drawing.tableau.row(stranger)
    assert drawing.tableau.forms[drawing.tableau.row(step.pair.loser)] == step.pair.loser.form


def test_rows_that_were_typed_alike_keep_their_own_places():
    tableau = TypedTableau.of("in", ["a", "a", "a"], [[1], [0], [1]])
    assert [tableau.row(tableau.candidate(row)) for row in range(3)] == [0, 1, 2]
    assert tableau.including([tableau.candidate(2)._replace(row=None)]) is tableau


class TwoLevels(Ranking):
    """The optimum of the first level is the input of a second, which has a constraint of its own."""

    def evaluate(self, source, *, pool=False, noise=True):
        first = super().evaluate(source)
        form = first.tableau.forms[first.order[0]]
        second = Listed((Constraint("Shout"),), TypedTableau.of(form, [form, form.upper()], [[1], [0]]))
        return Ranking(Hierarchy.flat(1)).evaluate(second)


def test_views_read_the_constraints_and_the_tableau_from_the_evaluation():
    problem = replace(api.load("subjects").problem, data=())
    grammar = TwoLevels(Hierarchy(tuple(range(len(problem.constraints)))))
    drawing = Drawing(problem, 0, grammar)
    assert [each.label for each in drawing.columns] == ["Shout"]
    assert output(problem, 0, grammar).form == drawing.tableau.input.upper()

from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.brute_force import optimal, rankings
from tests.core.ot.systems import problems
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.comparison import comparing
from workbench.core.ot.analysis.limits import finish
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry


def tried(tableaux, size, fixed, kept):
    """The languages of every ranking of the whole set, once the other constraints are struck from it."""
    orders = {tuple(each for each in order if each in kept) for order in rankings(size, fixed)}
    return Counter(tuple(optimal(each.violations, order) for each in tableaux) for order in orders)


def listed(found, matches):
    return {
        tuple(typology.possible[index][row] for index, row in enumerate(winners)): found.rankings(match)
        for match in matches
        for typology, winners in [found.outputs(match)]
    }


@given(problems(), st.data())
def test_the_languages_are_those_of_trying_every_ranking(problem, data):
    size = len(problem.constraints)
    sets = [data.draw(st.sets(st.integers(0, size - 1), min_size=1)) for _ in range(2)]
    document = OtDocument(constraints=problem.constraints, tableaux=problem.tableaux, fixed=problem.fixed)
    found = finish(comparing(document, sets))
    first, second = (tried(problem.tableaux, size, problem.fixed, each) for each in sets)
    assert [listed(found, each) for each in (found.both, found.only_first, found.only_second)] == [
        {language: [first[language], second[language]] for language in languages}
        for languages in (first.keys() & second, first.keys() - second, second.keys() - first)
    ]


def test_a_generated_system_is_generated_again_under_each_set():
    document = OtDocument.generated("cv-syllables", entries=(Entry("V"), Entry("CVC")))
    constraints = (*document.constraints, Constraint("*CV", pattern="CV"))
    found = finish(comparing(replace(document, constraints=constraints), [range(5), range(6)]))
    alone = finish(comparing(document, [range(5), range(5)]))
    assert len(found.both) + len(found.only_first) == len(alone.both) and found.only_second
    assert [each.forms for each in found.first.problem.tableaux] == [
        each.forms for each in found.second.problem.tableaux
    ]
    assert "Not all of Gen" in wording.comparison_caveats(found)

from dataclasses import replace

import numpy as np
from hypothesis import given

from tests.core.ot.brute_force import optimal, rankings, satisfying
from tests.core.ot.systems import from_ercs, named_table, problems
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.arguments import ranking_arguments
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.document import OtDocument
from workbench.core.ot.erc import Erc
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.notation import read_ranking


def giving_the_data(problem):
    return [
        order
        for order in rankings(len(problem.constraints), problem.fixed)
        if all(
            each.parses[0] in optimal(problem.tableaux[each.tableau].violations, order)
            for each in problem.data
        )
    ]


@given(problems())
def test_data_are_consistent_or_have_a_minimal_conflict(problem):
    analysis, size = analyse(problem), len(problem.constraints)
    assert analysis.consistent == bool(giving_the_data(problem))
    if analysis.conflict:
        ercs = [problem.pair(each).erc for each in analysis.conflict.pairs]
        ercs += [Erc(problem.fixed[each][:1], problem.fixed[each][1:]) for each in analysis.conflict.fixed]
        assert not satisfying(ercs, size)
        assert all(satisfying(ercs[:each] + ercs[each + 1 :], size) for each in range(len(ercs)))
        assert len(wording.conflict(problem, analysis.conflict)) == len(ercs)


@given(problems(consistent=True))
def test_rankings_are_counted_among_those_that_the_fixed_ones_allow(problem):
    analysis = analyse(problem)
    assert analysis.rankings == len(giving_the_data(problem))
    assert analysis.allowed == len(rankings(len(problem.constraints), problem.fixed))


@given(problems(consistent=True))
def test_a_constraint_is_unnecessary_if_the_same_winners_come_out_without_it(problem):
    orders = rankings(len(problem.constraints), problem.fixed)
    fitting = giving_the_data(problem)[0]

    def works_without(gone):
        return any(
            all(
                optimal(each.violations, order) == optimal(each.violations, fitting)
                for each in problem.tableaux
            )
            for order in {tuple(each for each in order if each not in gone) for order in orders}
        )

    unnecessary, removable = analyse(problem).necessity
    assert list(unnecessary) == [each for each in range(len(problem.constraints)) if works_without({each})]
    assert works_without(removable)
    assert not any(works_without({*removable, each}) for each in set(unnecessary) - set(removable))


def test_twins_can_each_go_but_not_both():
    analysis = analyse(from_ercs("A B C D", "WWLe").problem)
    assert analysis.necessity.unnecessary == {0: "redundant", 1: "redundant", 2: "dominated", 3: "silent"}
    assert "Keeping B lets the others go" in wording.removal(analysis)


def test_a_loser_with_the_winners_marks_is_flagged_and_the_rest_is_ranked():
    analysis = analyse(from_ercs("A B", "ee", "WL").problem)
    assert analysis.bases.skeletal == (Erc((0,), (1,)),)
    assert wording.caveats(analysis)[0].startswith("For in1, bad1 has the same marks as the winner good1")


def test_with_variation_the_most_frequent_output_is_analysed():
    document = named_table("A B", {"x": {"rare": [0, 1], "common": [1, 0]}})
    tableau = replace(document.tableaux[0], frequencies=np.array([1.0, 9.0]))
    analysis = analyse(replace(document, tableaux=(tableau,)).problem)
    assert analysis.bases.skeletal == (Erc((1,), (0,)),)
    assert wording.caveats(analysis)[0].startswith("The data vary for x.")
    assert wording.verdict(analysis).startswith("The most frequent outputs are consistent")


def test_evidence_may_take_two_pairs_or_a_fixed_ranking():
    analysis = analyse(from_ercs("A B C D", "WLWe", "eWLe", "eWLe", fixed=[(2, 3)]).problem)
    said = [each.grounds for each in ranking_arguments(analysis)]
    assert said == [
        "No pair shows it alone. It follows from these 2 pairs together.",
        "Each of these 2 pairs forces it.",
        "It is a fixed ranking.",
    ]


def overt(*forms):
    entries = tuple(Entry(form.replace("1", "").replace("2", ""), form, 1) for form in forms)
    return OtDocument.generated("metrical-stress", entries=entries, hidden=True)


def parses(analysis):
    return [datum.form for datum in analysis.problem.winners]


def test_overt_forms_take_the_parses_of_a_grammar_that_produces_them():
    document = overt("L L1 L")
    for text, parse in [("Iambic >> AllFeetLeft", "(L L1) L"), ("FtNonfinal >> AllFeetRight", "L (L1 L)")]:
        analysis = analyse(document.problem, Ranking(read_ranking(f"FtBin >> {text}", document.constraints)))
        assert (analysis.parses_from, parses(analysis)) == ("grammar", [parse])


def test_overt_forms_are_not_called_inconsistent_because_nothing_is_learned_yet():
    document = overt("L L1 L", "L1 L", "L L L1 L")
    analysis = analyse(document.problem, document.grammar)
    assert (analysis.parses_from, analysis.consistent) == ("best-fit", True)
    assert not document.problem.wrong(analysis.hierarchy)


def test_overt_forms_that_no_ranking_fits_have_a_conflict():
    assert not analyse(overt("L1 L L", "L L L L1", "L1 L L L L").problem).consistent

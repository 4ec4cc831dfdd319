"""Tesar & Smolensky's own tables and hierarchies."""

from dataclasses import replace

import pytest

from tests.core.ot.systems import table
from workbench.api import load
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import read_ranking
from workbench.core.ot.problem import Problem
from workbench.core.ot.violations import cancel_marks
from workbench.render.tableau import Drawing

A, B, C, D = ".V.CVC.", "⟨V⟩.CV.⟨C⟩", "⟨V⟩.CV.C□.", ".□V.CV.⟨C⟩"


def printed(problem, ranking, only=None):
    drawing = Drawing(problem, 0, Ranking(read_ranking(ranking, problem.constraints)), pooled=True)
    rows = [
        [drawing.tableau.forms[row], *(drawing.cell(row, each.constraint).text for each in drawing.columns)]
        for row in drawing.rows
    ]
    return [row for row in rows if only is None or row[0] in only]


def generated():
    """With nothing attested, so that the parser alone must find the book's candidates."""
    document = load("cv-syllables")
    return Problem(document.constraints, (document.generator.source("VCVC"),))


def test_table_2_1():
    assert printed(generated(), "Onset >> NoCoda >> FillNuc >> Parse >> FillOns", {A, B, C, D}) == [
        [D, "", "", "", "*", "*"],
        [B, "", "", "", "**!", ""],
        [C, "", "", "*!", "*", ""],
        [A, "*!", "*", "", "", ""],
    ]


def test_table_2_4():
    assert printed(generated(), "Onset >> NoCoda >> FillOns >> Parse >> FillNuc", {A, B, C, D}) == [
        [C, "", "", "", "*", "*"],
        [B, "", "", "", "**!", ""],
        [D, "", "", "*!", "*", ""],
        [A, "*!", "*", "", "", ""],
    ]


def test_table_2_2():
    assert printed(load("subjects").problem, "Parse >> Subj >> Full-Int >> Drop-Top >> Al-Foc") == [
        ["[IP heᵢ has [tᵢ sung]]", "", "", "", "*", ""],
        ["[IP it has [[tᵢ sung] heᵢ]]", "", "", "*!", "*", ""],
        ["[IP has [[tᵢ sung] heᵢ]]", "", "*!", "", "*", ""],
        ["[IP has [sung]]", "*!", "*", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("name", "ranking"),
    [
        ("subjects", "Parse >> Subj >> Full-Int >> Drop-Top >> Al-Foc"),
        ("subjects-italian", "Full-Int >> Drop-Top >> Parse >> Al-Foc >> Subj"),
    ],
)
def test_hierarchies_2_14_and_2_15_give_the_two_subject_languages(name, ranking):
    problem = load(name).problem
    assert problem.wrong(read_ranking(ranking, problem.constraints)) == []


def test_table_3_3_cancels_marks_token_by_token():
    tableau = generated().tableaux[0]
    winner, loser = cancel_marks(*(tableau.violations[tableau.forms.index(each)] for each in (D, B)))
    assert (winner.tolist(), loser.tolist()) == ([0, 0, 0, 0, 1], [0, 0, 1, 0, 0])


def test_table_3_4_pools_the_marks_of_a_stratum():
    problem = table(
        ["C1", "C2", "C3", "C4"], [[1, 0, 1, 0], [0, 0, 1, 1], [0, 1, 0, 0], [0, 0, 2, 0]]
    ).problem
    assert printed(problem, "C1 >> C2, C3 >> C4") == [
        ["out2", "", "*", "", ""],
        ["out1", "", "", "*", "*!"],
        ["out3", "", "", "**!", ""],
        ["out0", "*!", "", "*", ""],
    ]
    drawing = Drawing(problem, 0, Ranking(Hierarchy((0, 1, 1, 2))), pooled=True)
    assert [[drawing.cell(row, each).shaded for each in range(4)].count(True) for row in range(4)] == [
        3,
        0,
        0,
        1,
    ]


def test_section_3_1_3_step_by_step():
    document = load("cv-syllables")
    steps = list(document.learn())
    after_3_9 = "FillNuc, Onset, NoCoda >> FillOns, Parse"
    expected = [
        "FillNuc, Parse, Onset, NoCoda >> FillOns",
        after_3_9,
        after_3_9,
        "FillNuc, Onset, NoCoda >> Parse >> FillOns",
    ]
    assert [step.grammar.hierarchy for step in steps[:4]] == [
        read_ranking(each, document.constraints) for each in expected
    ]
    assert [document.problem.describe(step.pair)["loser"] for step in steps[:4]] == [B, A, C, "⟨VC⟩"]
    assert [step.informative for step in steps] == [True, True, False, True, False]
    assert steps[-1].outcome.converged


def test_table_3_12_is_the_first_demotion_in_the_italian_like_language():
    document = load("subjects-italian")
    assert next(document.learn()).grammar == Ranking(
        read_ranking("Drop-Top, Al-Foc, Full-Int >> Parse, Subj", document.constraints)
    )


def test_table_3_13_demotes_below_the_highest_loser_mark_only():
    document = load("cv-syllables")
    start = Ranking(read_ranking("FillOns >> Onset >> FillNuc >> NoCoda >> Parse", document.constraints))
    step = next(replace(document, start=start, lesson=document.lesson[1:]).learn())
    assert step.grammar == Ranking(
        read_ranking("Onset >> FillOns, FillNuc >> NoCoda >> Parse", document.constraints)
    )

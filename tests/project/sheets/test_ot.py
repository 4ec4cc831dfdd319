from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.systems import systems, table
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.project.sheets.ot import ClassesSheet, ConstraintsSheet, FixedSheet, InputsSheet
from workbench.project.sheets.tableaux import TableauxSheet

TWO = table("AB", [[0, 1], [1, 0]], [[2, 0], [0, 3]])


def cells(document):
    sheet = TableauxSheet(document)
    return [[sheet.text(row, column.key) for column in sheet.columns()] for row in range(len(sheet))]


def shape(document):
    return [(each.input, list(each.forms)) for each in document.tableaux]


@given(systems())
def test_a_copied_table_pastes_back_as_itself(document):
    empty = TableauxSheet(replace(document, tableaux=()))
    keys = [each.key for each in empty.columns()]
    assert (
        empty.changed({row: dict(zip(keys, each, strict=True)) for row, each in enumerate(cells(document))})
        == document
    )


@given(systems(), st.data())
def test_deleting_rows_never_moves_a_candidate_to_another_input(document, data):
    def owned(document):
        return [(input, form) for input, forms in shape(document) for form in forms]

    rows = data.draw(st.sets(st.integers(0, len(owned(document)) - 1), min_size=1))
    assert owned(TableauxSheet(document).without_rows(rows)) == [
        each for row, each in enumerate(owned(document)) if row not in rows
    ]


def test_an_input_splits_a_tableau_and_clearing_one_joins_two():
    assert shape(TableauxSheet(TWO).changed({1: {"input": "x"}}))[:2] == [("in0", ["out0"]), ("x", ["out1"])]
    assert shape(TableauxSheet(TWO).changed({2: {"input": ""}})) == [("in0", ["out0", "out1"] * 2)]


def test_a_block_with_the_input_on_every_row_is_grouped():
    block = {row: {"input": input, "form": str(row)} for row, input in enumerate("aab", 4)}
    assert shape(TableauxSheet(TWO).changed(block))[2:] == [("a", ["4", "5"]), ("b", ["6"])]


def test_a_bad_cell_is_named():
    with pytest.raises(InputError, match="Row 3, B: “many”"):
        TableauxSheet(TWO).changed({0: {"0": "**"}, 2: {"1": "many"}})


def test_deleting_a_constraint_carries_marks_rankings_and_grammars_along():
    document = table(
        "ABC", [[1, 2, 3], [4, 5, 6]], fixed=((0, 1), (1, 2)), learned=Ranking(Hierarchy((0, 1, 2)))
    )
    changed = ConstraintsSheet(document).without_rows([0])
    assert changed.tableaux[0].violations.tolist() == [[2, 3], [5, 6]]
    assert (changed.fixed, changed.learned) == (((0, 1),), Ranking(Hierarchy((0, 1))))


def test_a_chain_of_fixed_rankings():
    assert FixedSheet(table("ABC")).changed({0: {"ranking": "c >> A >> B"}}).fixed == ((2, 0), (0, 1))


def test_a_pattern_marks_old_and_new_candidates_and_follows_its_classes():
    document = ClassesSheet(TWO).changed({0: {"name": "V", "members": "o u"}})
    document = ConstraintsSheet(document).changed({2: {"name": "*VV", "pattern": "VV"}})
    document = TableauxSheet(document).changed({4: {"form": "ouoa"}})
    assert [row[-1] for row in cells(document)] == ["1", "1", "1", "1", "2"]
    assert cells(ClassesSheet(document).changed({0: {"members": "a o u"}}))[-1][-1] == "3"


def test_a_bad_row_of_a_generated_system_is_a_fault_and_the_others_are_kept():
    rows = {0: {"input": "CV", "form": ".CV."}, 1: {"input": "CVC", "form": ".CCV."}, 2: {"input": "x"}}
    document = InputsSheet(OtDocument.generated("cv-syllables")).changed(rows)
    assert [(each.row, each.column) for each in document.faults()] == [(1, "form"), (2, "input")]
    assert [each.form for each in document.problem.data] == [".CV."]
    assert document.problem.left_out == 1


def test_a_new_fixed_ranking_holds_in_the_learned_grammar_at_once():
    def fixing(learned):
        return FixedSheet(replace(TWO, learned=learned)).changed({0: {"ranking": "B >> A"}}).learned

    assert fixing(Ranking(Hierarchy((0, 1)))) == Ranking(Hierarchy((1, 0)))
    assert fixing(Weights((2, 1), "hg")) is None
    assert fixing(Weights((1, 2), "hg")) == Weights((1, 2), "hg")


def test_a_form_typed_without_its_input():
    def typed(system, form):
        return InputsSheet(OtDocument.generated(system, hidden=True)).changed({0: {"form": form}})

    stress = typed("metrical-stress", "L1 H L")
    assert not stress.faults() and [each.input for each in stress.problem.tableaux] == ["L H L"]
    assert [each.message for each in typed("cv-syllables", "CV").faults()] == ["Row 1: “CV” has no input."]

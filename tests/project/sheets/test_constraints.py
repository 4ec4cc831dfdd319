"""Adding constraints, switching them off, and giving them patterns."""

from dataclasses import replace

import pytest

from tests.core.ot.systems import named_table
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.formats import project_file
from workbench.project import ot_edits
from workbench.project.sheets.ot import ConstraintsSheet, FixedSheet
from workbench.project.sheets.tableaux import TableauxSheet

CV = OtDocument.generated("cv-syllables", entries=(Entry("CVCCV", ".CV⟨C⟩.CV.", 1), Entry("CVC", ".CVC.", 1)))


def typed(document, row, **cells):
    return ConstraintsSheet(document).changed({row: cells})


def reopened(document):
    again = project_file.loads(project_file.dumps(document))
    assert again == document
    return again


def names(document):
    return [each.name for each in document.constraints]


def test_a_constraint_added_to_a_generated_system_changes_what_can_be_learned():
    assert not api.learn(CV, "rcd").report["converged"]
    nameless = ConstraintsSheet(CV).with_row_at(5)
    assert "until it has a pattern" in typed(nameless, 5, name="*CC").faults()[0].message
    document = reopened(typed(nameless, 5, name="*CC", pattern="CC"))
    strata = api.learn(document, "rcd").report["strata"]
    assert "*CC" in strata[0] and strata[1:] == [["Parse"], ["NoCoda"]]


def test_a_constraint_that_is_switched_off_keeps_its_place_and_its_fixed_rankings():
    document = FixedSheet(CV).changed({0: {"ranking": "FillNuc >> NoCoda >> Onset"}})
    off = reopened(typed(document, 1, on=""))
    assert names(off) == ["Onset", "Parse", "FillNuc", "FillOns"] and off.fixed == ((2, 0),)
    assert [ConstraintsSheet(off).text(1, key) for key in ("name", "on")] == ["NoCoda", ""]
    assert api.evaluate(off, "Parse", ["CVC"])[0]["violations"] == [0, 0, 0, 0]
    both = typed(typed(off, 0, on=""), 1, on="yes")
    on = typed(both, 0, on="yes")
    assert on.constraints == CV.constraints and not on.switched_off and set(document.fixed) <= set(on.fixed)


def test_a_systems_options_keep_what_was_added_and_switched_off():
    document = typed(typed(OtDocument.generated("metrical-stress"), 0, on=""), 12, name="New", pattern="1#")
    changed = ot_edits.with_system_options(document, {"clash": True})
    assert names(changed)[-2:] == ["*Clash", "New"] and "WSP" not in names(changed)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: typed(CV, 0, name="Ons"), "name is fixed"),
        (lambda: typed(CV, 0, pattern="V"), "pattern is fixed"),
        (lambda: typed(CV, 5, name="Parse"), "already a constraint"),
        (lambda: typed(CV, 5, name="New", pattern="(C"), "malformed"),
        (lambda: ConstraintsSheet(CV).without_rows([1]), "untick it"),
        (lambda: ot_edits.as_explicit_table(CV), "no table can hold all"),
    ],
)
def test_what_a_generated_system_cannot_do_is_explained(change, cause):
    with pytest.raises(InputError, match=cause):
        change()


def test_a_table_that_is_written_out_has_every_candidate():
    entries = Entry("L" * 7), Entry("L" * 9, "(L1 L) L L L L L L L", 5)
    table = ot_edits.as_explicit_table(OtDocument.generated("metrical-stress", entries=entries))
    assert list(map(len, table.tableaux)) == [3136, 30096]
    assert [(each.form, each.frequency) for each in table.problem.data] == [entries[1][1:]]


def test_typed_marks_come_back_when_a_pattern_is_deleted():
    document = named_table("Max *Coda", {"pat": {"pa": [1, 0], "pat": [0, 7]}})
    patterned = typed(document, 1, pattern="t#")
    assert "in 1 cell" in ConstraintsSheet(document).question(patterned)
    patterned = TableauxSheet(typed(patterned, 1, pattern="[at]#")).with_row_at(0)
    patterned = reopened(ConstraintsSheet(patterned).without_rows([0]))
    assert patterned.tableaux[0].violations.tolist() == [[0], [1], [1]]
    assert typed(patterned, 0, pattern="").tableaux[0].violations.tolist() == [[0], [0], [7]]


def test_deleting_a_constraint_keeps_the_fixed_ranking_across_it():
    document = replace(named_table("A B C", {"x": {"a": [0, 0, 1]}}), fixed=((0, 1), (1, 2)))
    assert ConstraintsSheet(document).without_rows([1]).fixed == ((0, 1),)

"""Finding one's way in a large table: frozen columns, find, filter, sort, and switching constraints off."""

from tests.gui.seen import candidates, filled, strata

TABLE = (
    "\t\t\tMax\t*Coda\tDep\n"
    "tap\tta\t1\t1\t\t\n\ttap\t\t\t1\t\n"
    "pát\tpa\t1\t1\t\t\n\tpát\t\t\t1\t\n\tpa.ta\t\t\t\t1\n"
    "kap\tka\t1\t1\t\t\n\tkap\t\t\t1\t\n"
)


def wide_table(count):
    names = "\t".join(f"Constraint{each}" for each in range(count))
    return f"\t\t\t{names}\npat\tpa\t1" + "\t1" * count + "\n\tpat\t" + "\t2" * count + "\n"


def in_view(grid, column):
    middle = grid.visualRect(grid.model().index(0, column)).center()
    return grid.viewport().rect().contains(middle) and grid.indexAt(middle).column() == column


def titles(grid):
    return [each.title for each in grid.sheet_model.columns]


def test_sixteen_constraints_fit_beside_the_tableau(user):
    grid = user.open_text(wide_table(16)).grid
    user.go_to("data")
    assert all(in_view(grid, column) for column in range(19))


def test_the_input_and_the_candidate_stay_put_and_can_be_edited_far_to_the_right(user):
    grid = user.open_text(wide_table(90)).grid
    user.go_to("data")
    user.click_cell(grid, 0, 0)
    user.press("End")
    assert [in_view(grid, column) for column in (0, 1, 10, 92)] == [True, True, False, True]
    user.click(grid.viewport(), grid.visualRect(grid.model().index(1, 1)).center())
    user.type("pata\n")
    assert filled(grid)[1][1] == "pata" and in_view(grid, 92)


def test_find_goes_from_match_to_match_and_to_a_constraint(user):
    editor = user.open_text(TABLE)
    user.press("Ctrl+F")
    user.type("AP")
    assert (editor.finder.status.text(), editor.grid.currentIndex().data()) == ("1 of 4", "tap")
    user.press("Return", "Return")
    assert editor.grid.currentIndex().data() == user.panel("tableau").drawing.tableau.input == "kap"
    user.press("Ctrl+A")
    user.type("dep")
    assert titles(editor.grid)[editor.grid.currentIndex().column()] == "Dep"
    user.type("x")
    assert editor.finder.status.text() == "Not found"


def test_edits_under_a_filter_go_to_the_rows_that_are_seen(user):
    editor = user.open_text(TABLE)
    user.click(editor.find_button)
    user.type("kap")
    user.click(editor.finder.only)
    assert [row[1] for row in filled(editor.grid)] == ["ka", "kap"]
    user.click_cell(editor.grid, 1, 4)
    user.type("7\n")
    user.click_cell(editor.grid, 0, 1)
    user.pick(editor.rows_button, "Delete Rows")
    user.click(editor.finder.close_button)
    assert [row[1] for row in filled(editor.grid)] == ["ta", "tap", "pa", "pát", "pa.ta", "kap"]
    assert [row[4] for row in filled(editor.grid)] == ["", "1", "", "1", "", "7"]


def test_a_filter_by_a_constraint_shows_the_tableaux_that_have_its_marks(user):
    editor = user.open_text(TABLE)
    user.click_cell(editor.grid, 0, 5)
    user.pick(editor.rows_button, "Filter by This Column")
    assert [row[1] for row in filled(editor.grid)] == ["pa", "pát", "pa.ta"]


def test_sorting_keeps_each_tableau_together_and_can_be_undone(user):
    editor = user.open_text(TABLE)
    before = filled(editor.grid)
    user.click_cell(editor.grid, 0, 0)
    user.pick(editor.rows_button, "Sort by This Column, Ascending")
    assert filled(editor.grid) == before[5:] + before[2:5] + before[:2]
    user.press("Ctrl+Z")
    assert filled(editor.grid) == before


def test_a_constraint_is_switched_off_everywhere_and_its_marks_follow_their_rows(user):
    editor = user.open_text(TABLE)
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 1, 1)
    user.run_to_end()
    assert strata(user) == [["Max", "Dep"]] and candidates(user)[0] == "☞tap"
    user.open_tab(editor.tabs, "Tableaux")
    assert titles(editor.grid)[3:] == ["Max", "Dep"]
    user.click_cell(editor.grid, 0, 0)
    user.pick(editor.rows_button, "Sort by This Column, Ascending")
    user.click_cell(editor.grid, 2, 1)
    user.pick(editor.rows_button, "Delete Rows")
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 1, 1)
    user.open_tab(editor.tabs, "Tableaux")
    coda = {row[1]: row[4] for row in filled(editor.grid)}
    assert coda == {"ka": "", "kap": "1", "pát": "1", "pa.ta": "", "ta": "", "tap": "1"}


def test_a_column_of_counts_is_headed_frequency(user):
    editor = user.open_text(TABLE)
    assert titles(editor.grid)[2] == "Winner"
    user.click_cell(editor.grid, 1, 2)
    user.type("12\n")
    assert titles(editor.grid)[2] == "Frequency"

from PySide6.QtWidgets import QApplication

from tests.gui.seen import candidates, caption, filled, strata


def new_table(user, *constraints):
    user.click(user.window.start_page.buttons["new-ot"])
    editor = user.panel("editor")
    for name in constraints:
        user.click(editor.add_constraint)
        user.dialog()
        user.type(name + "\n")
    user.click_cell(editor.grid, 0, 0)
    return editor


def test_typing_goes_as_in_a_spreadsheet_and_the_tableau_follows(user, qtmodeltester):
    editor = new_table(user, "*Coda", "Max")
    assert user.panel("tableau").empty.isVisible()
    user.type("pat\tpa\t1\t\t*\n\tpat\t\t**\n")
    assert filled(editor.grid) == [["pat", "pa", "1", "", "1"], ["", "pat", "", "2", ""]]
    assert candidates(user) == ["☞✓pa", "☞pat"]
    qtmodeltester.check(editor.grid.model())
    qtmodeltester.check(user.panel("tableau").inputs.model())
    user.press("Ctrl+Z")
    assert filled(editor.grid)[1][3] == ""
    user.menu("Edit", "Redo Typing")
    assert filled(editor.grid)[1][3] == "2"


def test_bad_text_is_explained_and_handed_back(user):
    editor = new_table(user, "Max")
    user.type("a\tb\t1\tlots\n")
    user.wait(lambda: editor.grid.indexWidget(editor.grid.currentIndex()))
    assert "Row 1, Max: “lots” is not a count of marks" in editor.banner.label.text()
    assert user.focused().text() == "lots"
    user.press("Ctrl+A")
    user.type("3\n")
    assert filled(editor.grid) == [["a", "b", "1", "3"]] and not editor.banner.isVisible()


def test_blocks_paste_and_copy(user):
    editor = new_table(user, "A", "B")
    QApplication.clipboard().setText('<C>\t=la\t1\t**\t\r\n\t"a,b"\t\t\t1\r\n')
    user.press("Ctrl+V")
    assert filled(editor.grid) == [["<C>", "=la", "1", "2", ""], ["", "a,b", "", "", "1"]]
    user.press("Shift+Right", "Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "<C>\t=la\n\ta,b\n"
    assert "&lt;C&gt;" in QApplication.clipboard().mimeData().html()
    QApplication.clipboard().setText("1\t2\t3\t4\t5\t6")
    user.press("Ctrl+V")
    assert "Nothing was pasted" in editor.banner.label.text()
    user.click_cell(editor.grid, 0, 1)
    user.press("Ctrl+Delete")
    assert filled(editor.grid) == [["<C>", "a,b", "", "", "1"]]


def test_blank_cells_in_a_pasted_column_keep_their_places(user):
    user.open_example("subjects")
    grid = user.panel("editor").grid
    user.click_cell(grid, 0, 2)
    QApplication.clipboard().setText("\r\n\r\n1\r\n\r\n")
    user.press("Ctrl+V")
    assert [row[2] for row in filled(grid)[:6]] == ["", "", "1", "", "", "1"]


def test_what_is_half_typed_counts_when_a_button_is_pressed(user):
    editor = new_table(user, "A", "B")
    user.type("x\ty\t1\t1\n\tz\t\t\t1")
    user.run_to_end()
    assert strata(user) == [["B"], ["A"]] and filled(editor.grid)[1][-1] == "1"
    user.workspace.transport.seed.setFocus()
    user.press("Ctrl+A")
    user.type("42")
    user.press("F5")
    assert user.controller.document.settings.seed == 42


def test_a_whole_table_pastes_into_an_empty_project(user):
    new_table(user)
    QApplication.clipboard().setText("\t\t\tA\tB\n\t\t\tA\tB\nx\ty\t1\t\t1\n\tz\t\t2\t\n")
    user.press("Ctrl+V")
    assert strata(user) == [["A", "B"]] and candidates(user) == ["☞✓y", "☞z"]


def test_the_ipa_palette_types_into_the_cell(user):
    editor = new_table(user)
    user.click(editor.ipa_button)
    user.qtbot.wait(10)
    user.type("a")
    user.click(editor.ipa.buttons["ʃ"])
    user.type("a\n")
    assert filled(editor.grid)[0][0] == "aʃa"


def test_a_problem_leads_to_its_cell_and_an_edit_makes_the_run_stale(user):
    user.open_example("cv-syllables")
    user.run_to_end()
    editor = user.panel("editor")
    user.click_cell(editor.grid, 5, 0)
    user.type("CAT\n")
    assert "changed since the last run" in caption(user) and "Stale" in user.workspace.transport.status.text()
    assert len(strata(user)) == 3
    user.open_tab(editor.tabs, "Constraints")
    user.wait(editor.problems.isVisible)
    assert "Row 6: “CAT” is not an input" in editor.problems.item(0).text()
    user.click(editor.problems.viewport(), editor.problems.visualItemRect(editor.problems.item(0)).center())
    assert editor.grid.currentIndex().data() == "CAT"
    user.type("CCC\n")
    user.wait(editor.problems.isHidden)
    assert user.panel("tableau").inputs.model().index(5).data() == "· /CCC/ → ⟨CCC⟩"


def test_a_systems_options_change_its_constraints(user):
    user.open_example("latin")
    user.click(user.panel("editor").system)
    dialog = user.dialog()
    [box] = [
        each for each in dialog.findChildren(type(user.panel("editor").hidden)) if "Trochaic" in each.text()
    ]
    box.setFocus()
    user.press("Space", "Return")
    assert "Inputs" in user.panel("editor").tabs.tabText(0)
    assert "Trochaic" in strata(user)[0] and "FtNonfinal" not in strata(user)[0]


def test_constraints_are_added_and_switched_off_in_a_generated_system(user):
    user.open_example("cv-syllables")
    editor = user.panel("editor")
    user.click(editor.add_constraint)
    user.dialog()
    user.type("*CC\n")
    user.type("CC\n")
    user.click_cell(editor.grid, 1, 1)
    assert strata(user) == [["Onset", "Parse", "FillNuc", "FillOns", "*CC"]]
    assert [row[:2] for row in filled(editor.grid)][1::4] == [["NoCoda", ""], ["*CC", "yes"]]
    assert "Undecided" in user.panel("tableau").remark.text()
    user.look("switched-off")
    user.press("Space")
    assert "NoCoda" in strata(user)[0]

"""Starting from words in the window."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.cli.test_words import GERMAN, TABLE
from tests.gui.seen import candidates, caption, cells, click_candidate, heading, strata


def problems(editor):
    return [editor.problems.item(row).text() for row in range(editor.problems.count())]


def new_words(user, pasted=GERMAN):
    user.click(user.window.start_page.buttons["new-words"])
    editor = user.panel("editor")
    user.click_cell(editor.grid, 0, 0)
    QApplication.clipboard().setText(pasted)
    user.press("Ctrl+V")
    return editor


def add_from_library(user, editor, *searches):
    user.click(editor.add_constraint)
    dialog = user.dialog()
    for search in searches:
        user.type(search)
        user.press("Return")
    status = dialog.status.text()
    user.press("Escape")
    return status


def test_pasted_words_and_picked_constraints_are_learned_and_proved(user):
    editor = new_words(user)
    assert cells(editor.grid)[0] == ["rad", "rat", "1"]
    status = add_from_library(user, editor, "*[-son,+voice]#", "max", "Ident(voice)")
    assert (
        status
        == "The project has *FinalVoice, Max and Ident(voice). Gen may delete any segment, and change voice."
    )
    user.run_to_end()
    assert strata(user) == [["*FinalVoice", "Max"], ["Ident(voice)"]]
    assert caption(user).endswith("That holds against every candidate of Gen.")
    assert "rad" in " ".join(candidates(user))


def test_a_definition_shows_its_members_while_it_is_typed_and_its_mistake_afterwards(user):
    editor = new_words(user)
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 0, 1)
    user.type("*[-son,+voice]")
    assert editor.gloss.text() == "[-son,+voice] = d g"
    user.type("[+nsal]")
    assert "«nsal»" in editor.gloss.text() and "did you mean nasal" in editor.gloss.text()
    user.press("Return")
    user.wait(lambda: any("«nsal»" in each for each in problems(editor)))
    assert cells(editor.grid)[0][1] == "*[-son,+voice][+nsal]"


def test_a_name_from_the_library_brings_its_definition(user):
    editor = new_words(user)
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 0, 0)
    QApplication.clipboard().setText("NoCoda\nMax-Root\nMine\t*CC\n")
    user.press("Ctrl+V")
    assert [row[:4] for row in cells(editor.grid)[:3]] == [
        ["NoCoda", "*C.", "yes", "markedness"],
        ["Max-Root", "Max in root", "yes", "faithfulness"],
        ["Mine", "*CC", "yes", "markedness"],
    ]


def test_an_unknown_symbol_leads_to_its_row_and_is_defined_there(user):
    editor = new_words(user, "raD\trat\nrada\trada\n")
    add_from_library(user, editor, "Ident(voice)")
    user.wait(lambda: problems(editor)[:1] == ["⚠ The symbol “D” is unknown. Define it on the Segments tab."])
    user.click(editor.problems.viewport(), editor.problems.visualItemRect(editor.problems.item(0)).center())
    user.type("d 0voice")
    user.press("Return")
    user.wait(lambda: not problems(editor))
    voice = [each.title for each in editor.grid.sheet_model.columns].index("voice")
    assert {row[0]: row[voice] for row in cells(editor.grid) if row[0] in "Ddt" and row[0]} == {
        "D": "0",
        "d": "+",
        "t": "−",
    }
    assert user.panel("tableau").inputs.model().rowCount() == 2


def test_a_feature_table_of_the_user_s_own_is_loaded(user, tmp_path):
    (table := tmp_path / "features.txt").write_text("\tsyl\tvoice\nB\t-\t+\nP\t-\t-\nIH\t+\t+\n")
    editor = new_words(user, "B IH B\tB IH P\n")
    user.open_tab(editor.tabs, "Segments")
    user.will_answer(table)
    user.pick(editor.features, "Load My Own Table")
    assert sorted(cells(editor.grid)[:3]) == [["B", "", "−", "+"], ["IH", "", "+", "+"], ["P", "", "−", "−"]]


def test_a_click_shows_where_a_mark_falls_and_why_a_candidate_loses(user):
    user.open_example("epenthesis")
    user.run_to_end()
    view = user.panel("tableau").view
    user.wait(lambda: view.animation.state() == view.animation.State.Stopped)
    before = view.viewport().grab(view.row_rect(0).toRect()).toImage()
    user.click(
        view.viewport(),
        QPoint(round(heading(user, "NoCoda").center().x()), round(view.row_rect(0).center().y())),
    )
    assert caption(user) == "NoCoda gives ʔi.lik.hin 2 marks, for k and n#."
    assert view.viewport().grab(view.row_rect(0).toRect()).toImage() != before
    user.press("Left")
    assert caption(user) == "Dep gives ʔi.lik.hin 1 mark, for the inserted i."
    click_candidate(user, "ʔil.kin")
    assert (
        caption(user)
        == "ʔil.kin violates NoCoda (2 marks) and Max. It loses to ʔi.lik.hin, which Max prefers."
    )


def test_any_candidate_can_be_tried(user):
    user.open_example("final-devoicing")
    user.run_to_end()
    panel = user.panel("tableau")
    said = []
    for text in ("ʐabɨ", "ʐam"):
        user.click(panel.candidate)
        user.press("Ctrl+A")
        user.type(text)
        user.press("Return")
        said.append(caption(user))
    assert said[0] == "ʐabɨ violates *VoiObs (2 marks) and Dep. It loses to ʐap, which Dep prefers."
    assert any("ʐabɨ" in each for each in candidates(user))
    assert (
        said[1].startswith("Gen does not build ʐam: “m” is not in the inventory")
        and "it violates *VoiObs" in said[1]
    )


def test_the_analyses_work_on_words(user):
    user.open_example("epenthesis")
    user.run_to_end()
    analysis = user.panel("analysis")
    user.wait(lambda: analysis.current)
    assert analysis.headline.text().startswith("The data are consistent: 3 conditions")
    user.open_tab(analysis.tabs, "Bounded Candidates (1)")
    user.click_cell(analysis.bounded, 0, 1)
    view = user.panel("tableau").view
    assert {view.scene.after.tableau.forms[row] for row in view.scene.lit} == {"ʔi.lik.hin", "ʔil.ki.hin"}

    inventory = user.panel("inventory")
    user.click(inventory.heard)
    user.type("xatik")
    user.wait(lambda: inventory.sources.rows and inventory.outputs.rows)
    assert [row[0] for row in inventory.sources.rows][:2] == ["☞ /xatik/", "/xatk/"]


def test_a_table_is_checked_and_put_right_in_one_click(user):
    user.open_text(TABLE.replace("Final", "*FinalVoice"))
    editor = user.panel("editor")
    user.click(editor.check)
    dialog = user.dialog()
    user.wait(lambda: dialog.found)
    assert dialog.verdict.text() == "1 cell is miscounted, and 2 forgotten candidates can beat a winner."
    assert cells(dialog.miscounts) == [["dab", "dab", "*FinalVoice", "2", "1"]]
    assert cells(dialog.forgotten)[1] == ["dab", "dap", "da", "It wins unless Max dominates Ident(voice)."]
    user.click(dialog.mend_button)
    assert [row[1] for row in cells(editor.grid)[:7]] == ["pat", "bad", "ba", "bat", "dap", "dab", "da"]
    user.press("Ctrl+Z")
    assert len(cells(editor.grid)) == 6

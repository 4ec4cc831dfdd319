"""A phonologist builds an analysis from nothing, mends a paradox, and takes the results into a paper."""

from PySide6.QtWidgets import QApplication

from tests.gui.seen import candidates, caption, cells, filled, strata


def add_constraint(user, editor, name):
    user.click(editor.add_constraint)
    user.dialog()
    user.type(name + "\n")


def test_from_an_empty_project_to_a_paper(user, tmp_path):
    user.click(user.window.start_page.buttons["new-ot"])
    editor = user.panel("editor")
    user.look("1-empty")
    for name in ("Ident(voice)", "*Voiced"):
        add_constraint(user, editor, name)
    user.click(editor.ipa_button)
    user.open_tab(editor.ipa, "Vowels")
    user.click_cell(editor.grid, 0, 0)
    user.type("b")
    user.click(editor.ipa.buttons["ɛ"])
    user.type("d\tbɛt\t1\t*\t*\n\tbɛd\t\t\t**\n\tpɛt\t\t**\n")
    user.type("bɛdən\tbɛdən\t1\t\t**\n\tbɛtən\t\t*\t*\n")
    assert filled(editor.grid)[0] == ["bɛd", "bɛt", "1", "1", "1"]

    user.run_to_end()
    user.look("2-paradox")
    assert caption(user).startswith("No ranking fits. For bɛd, bɛt beats")
    analysis = user.panel("analysis")
    user.wait(lambda: analysis.current)
    user.look("3-cause")
    assert sorted(row[2] for row in cells(analysis.conflict.pairs)) == ["bɛd", "pɛt"]

    user.go_to("data")
    user.click(editor.ipa_button)
    user.open_tab(editor.tabs, "Classes")
    user.click_cell(editor.grid, 0, 0)
    user.type("D\tb d g\n")
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 2, 0)
    user.type("*VoicedCoda\t\t\tD#\n")
    user.run_to_end()
    assert strata(user) == [["*VoicedCoda"], ["Ident(voice)"], ["*Voiced"]]
    user.look("4-mended")

    typology = user.panel("typology")
    user.wait(lambda: typology.current)
    user.look("5-typology")
    assert typology.languages.model().rowCount() == 3

    inputs = user.panel("tableau").inputs
    user.click(inputs.viewport(), inputs.visualRect(inputs.model().index(0)).center())
    assert candidates(user) == ["☞✓bɛt", "pɛt", "bɛd"]
    user.menu("File", "Export", "This Tableau", "Copy for Word")
    assert all(
        each in QApplication.clipboard().mimeData().html() for each in ("<table", "bɛt", "*VoicedCoda", "*!")
    )
    analysis = user.panel("analysis")
    user.wait(lambda: analysis.current)
    user.look("6-hasse")
    user.will_answer(tmp_path / "hasse.svg")
    user.click(analysis.arguments.diagram.save_button)
    assert "*VoicedCoda" in (tmp_path / "hasse.svg").read_text("utf-8")

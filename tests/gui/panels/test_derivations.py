"""Derivations in the window."""

import docx
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication, QImage

from tests.gui.export.test_export_menu import shown
from tests.gui.seen import caption, cells


def chain(user):
    """The headings of the tableaux in view, each with its optima."""
    views = [each for each in user.panel("tableau").chain.views if each.isVisible()]
    user.wait(lambda: all(each.animation.state() == each.animation.State.Stopped for each in views))
    drawings = [each.pose().drawing for each in views]
    return [(each.heading, *(each.tableau.forms[row] for row in each.optimal)) for each in drawings]


def turn_to(user, row):
    user.click_cell(user.panel("tableau").inputs, row, 0)


def drag_to_the_end(user, place, label):
    panel = user.panel("tableau")
    panel.chain.scroller.ensureWidgetVisible(view := panel.chain.views[place])
    rects = {each.label: view.column_rect(each.constraint) for each in view.scene.after.columns}
    end = QPoint(int(max(each.right() for each in rects.values())) - 1, int(rects[label].center().y()))
    user.drag(view.viewport(), rects[label].center().toPoint(), end)


def test_a_derivation_is_a_chain_of_tableaux_that_follows_the_ranking(user):
    user.open_example("coda-onset")
    user.run_to_end()
    turn_to(user, 0)
    assert chain(user) == [
        ("Step 1: /patka/", "paHka"),
        ("Step 2: /paHka/", "paka"),
        ("Step 3: /paka/", "paka"),
    ]
    view = user.panel("tableau").chain
    assert view.line.text() == "/patka/ → paHka → paka" and "Convergence" in view.remarks[2].text()
    user.look("chain")
    drag_to_the_end(user, 0, "HavePlace")
    assert [each[1] for each in chain(user)] == ["paHka", "paHka"] and "/patka/ → paHka" in caption(user)
    user.press("Ctrl+Z")
    assert len(chain(user)) == 3


def test_a_candidate_can_be_tried_in_a_chain(user):
    user.open_example("coda-onset")
    user.run_to_end()
    turn_to(user, 0)
    user.click(user.panel("tableau").candidate)
    user.type("patHa\n")
    assert caption(user).startswith("Step 1") and "CodaCond" in caption(user)


def test_the_switch_runs_the_same_project_under_another_theory(user):
    user.open_example("coda-onset")
    user.choose(user.workspace.transport.theory, "Parallel OT")
    user.run_to_end()
    assert user.panel("tableau").view.isVisible() and "No ranking" in caption(user)
    user.choose(user.workspace.transport.theory, "Harmonic Serialism")
    user.run_to_end()
    assert caption(user).startswith("Learned") and len(chain(user)) > 2
    user.open_example("cv-syllables")
    assert not user.workspace.transport.theory.isVisible()


def test_a_level_is_reranked_alone_and_the_levels_are_saved(user):
    user.open_example("canadian-raising")
    user.run_to_end()
    turn_to(user, 0)
    assert [each[1] for each in chain(user)] == ["ɹʌɪt", "ɹʌɪɾɚ", "ɹʌɪɾɚ"]
    drag_to_the_end(user, 0, "Raise")
    reranked = chain(user)
    assert [each[1] for each in reranked] == ["ɹaɪt", "ɹaɪɾɚ", "ɹaɪɾɚ"]
    user.will_answer(path := user.folder / "levels.toml")
    user.press("Ctrl+S")
    user.wait(path.exists)
    user.open_file(path)
    assert chain(user) == reranked


def test_a_derivation_is_exported_whole(user):
    user.open_example("coda-onset")
    user.run_to_end()
    turn_to(user, 0)
    user.menu("File", "Export", "This Derivation", "Copy as LaTeX")
    assert all(f"Step {each}" in QGuiApplication.clipboard().text() for each in (1, 2, 3))
    user.will_answer(picture := user.folder / "chain.png")
    user.menu("File", "Export", "This Derivation", "Save as Picture")
    user.wait(picture.exists)
    assert QImage(str(picture)).height() > 3 * 100
    user.will_answer(user.folder / "all")
    user.menu("File", "Export", "All Tableaux", "Word")
    user.wait(lambda: shown(user, "Exported all.docx"))
    assert "Step 2: /paHka/" in docx.Document(user.folder / "all.docx").element.xml


def test_the_serial_typology_stands_beside_the_parallel_one(user):
    user.open_example("serial-footing")
    user.go_to("typology")
    panel = user.panel("typology")
    user.wait(lambda: "265 languages" in panel.headline.text())
    user.click_cell(panel.languages, 3, 0)
    assert cells(panel.derivations)[1] == ["sss → iIs"]
    user.open_tab(panel.tabs, "Parallel and Serial")
    user.wait(lambda: panel.theories.current)
    assert all(each in panel.theories.headline.text() for each in ("112", "34", "118"))

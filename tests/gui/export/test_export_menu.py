import docx
from PySide6.QtGui import QGuiApplication, QImage, QTextDocument, QTextTable
from PySide6.QtWidgets import QLabel

from tests.formats import samples


def opened(user, tmp_path):
    (path := tmp_path / "dutch.txt").write_text(samples.OTSOFT.replace("bét", "<C>"), encoding="utf-8")
    user.open_file(path)
    user.run_to_end()


def shown(user, words):
    return any(words in label.text() for label in user.window.findChildren(QLabel) if label.isVisible())


def test_exported_tableaux_are_under_the_ranking_just_learned(user, tmp_path):
    opened(user, tmp_path)
    user.will_answer(tmp_path / "out")
    user.menu("File", "Export", "All Tableaux", "Word")
    user.wait(lambda: shown(user, "Exported out.docx"))
    assert docx.Document(tmp_path / "out.docx").paragraphs[1].text == "*Voiced Coda, Max ≫ Ident(voice)"
    user.will_answer(tmp_path / "out.png")
    user.menu("File", "Export", "All Tableaux", "PNG picture")
    user.wait(lambda: shown(user, "Exported out.png"))
    assert QImage(str(tmp_path / "out.png")).width() > 300


def test_a_failed_export_says_why(user, tmp_path):
    (path := tmp_path / "a.txt").write_text("\t\t\tA\na\tb\t1\t0.5\n\tc\t\t1\n")
    user.open_file(path)
    user.will_answer(tmp_path / "out.OTGrammar")
    user.menu("File", "Export", "Data", "Praat grammar")
    dialog = user.dialog()
    assert "whole numbers" in dialog.text()
    user.answer(dialog, "OK")
    assert not (tmp_path / "out.OTGrammar").exists()


def test_a_copied_tableau_pastes_as_a_table(user, tmp_path):
    opened(user, tmp_path)
    user.controller.tableau_wanted.emit(0, [])
    user.menu("File", "Export", "This Tableau", "Copy for Word")
    pasted = QTextDocument()
    pasted.setHtml(QGuiApplication.clipboard().mimeData().html())
    [table] = (each for each in pasted.rootFrame().childFrames() if isinstance(each, QTextTable))
    assert (table.rows(), table.columns()) == (4, 5)
    assert table.cellAt(1, 1).firstCursorPosition().block().text() == "<C>"
    user.menu("File", "Export", "This Tableau", "Copy as LaTeX")
    assert r"\textless{}C\textgreater{}" in QGuiApplication.clipboard().text()


def test_trees_of_a_parser(user, tmp_path):
    user.open_example("switch-rule")
    user.run_to_end()
    user.will_answer(tmp_path / "trees.txt")
    user.menu("File", "Export", "All Trees", "Labelled brackets")
    user.wait(lambda: shown(user, "Exported trees.txt"))
    assert (tmp_path / "trees.txt").read_text("utf-8").startswith("[S ")


def test_a_tableau_behind_another_tab_is_copied_under_the_grammar_in_force(user):
    user.open_example("cv-syllables")
    user.panel("analysis")
    user.run_to_end()
    user.menu("File", "Export", "This Tableau", "Copy for Word")
    names = [
        user.controller.document.constraints[each].label for each in user.controller.grammar.hierarchy.order
    ]
    assert names != [each.label for each in user.controller.document.constraints]
    assert QGuiApplication.clipboard().text().splitlines()[0].split("\t")[1:] == names

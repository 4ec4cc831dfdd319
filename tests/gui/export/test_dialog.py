import docx
from PySide6.QtGui import QGuiApplication, QImage

from tests.gui.export.test_export_menu import shown


def open_dialog(user):
    user.open_example("cv-syllables")
    user.run_to_end()
    user.menu("File", "Export", "Tableaux for a Paper")
    dialog = user.dialog()
    user.wait(lambda: dialog.current)
    return dialog


def previewed(user, dialog):
    user.wait(lambda: dialog.current)
    return dialog.sheet.image.copy()


def test_the_preview_follows_the_choices_and_the_file_has_them(user, tmp_path):
    dialog = open_dialog(user)
    choices, pages = dialog.choices, [previewed(user, dialog)]
    left_out = choices.columns.view.model().index(0, 0).data()
    for act in (
        lambda: user.click_cell(choices.columns.view, 0, 0),
        lambda: user.click_cell(choices.rows.view, 1, 0),
        lambda: user.choose(choices.style_box, "Combination: marks, W and L"),
        lambda: user.click(choices.lettered),
        lambda: user.click(choices.small_capitals),
        lambda: user.click(choices.hasse),
    ):
        act()
        pages.append(previewed(user, dialog))
        assert pages[-1] != pages[-2]
    rows = len(choices.rows.ticked)
    user.will_answer(tmp_path / "paper")
    user.click(dialog.export_button)
    user.wait(lambda: shown(user, "Exported paper.docx"))
    file = docx.Document(tmp_path / "paper.docx")
    [table] = file.tables
    assert (len(table.rows), len(table.columns)) == (1 + rows, 2 + 4)
    assert left_out not in [cell.text for cell in table.rows[0].cells]
    assert table.rows[1].cells[0].text == "a. ☞✓"
    assert file.paragraphs[-1].text.startswith("What the data require of a ranking.")


def test_a_picture_and_copies(user, tmp_path):
    dialog, clipboard = open_dialog(user), QGuiApplication.clipboard()
    user.click(dialog.choices.hasse)
    for format, words in (("typst", "curve.move"), ("latex", "tikzpicture"), ("word", "☞")):
        user.click(dialog.copy_buttons[format])
        user.wait(lambda words=words: words in clipboard.text())
    assert "<table" in clipboard.mimeData().html()
    user.choose(dialog.format, "PNG picture")
    page = previewed(user, dialog)
    user.will_answer(tmp_path / "paper")
    user.click(dialog.export_button)
    user.wait(lambda: shown(user, "Exported paper.png"))
    assert QImage(str(tmp_path / "paper.png")).height() > 2 * page.height()


def test_each_tableau_keeps_its_own_rows(user):
    dialog, clipboard = open_dialog(user), QGuiApplication.clipboard()
    choices = dialog.choices
    user.click(choices.tableaux.none_button)
    for tableau in (1, 3, 1):
        user.click_cell(choices.tableaux.view, tableau, 0)
        previewed(user, dialog)
    assert (choices.tableaux.ticked, choices.rows.heading.text()) == ({1, 3}, "Rows of /VC/")
    user.click(choices.rows.none_button)
    user.click_cell(choices.rows.view, 0, 0)
    previewed(user, dialog)
    user.click(dialog.copy_buttons["word"])
    user.wait(clipboard.text)
    first, second = (each.splitlines() for each in clipboard.text().split("\n\n"))
    assert (len(first), second[0].split("\t")[0]) == (2, "/V/") and len(second) > 2


def test_with_nothing_ticked_it_says_what_to_do(user):
    dialog = open_dialog(user)
    for ticks in (dialog.choices.rows, dialog.choices.columns, dialog.choices.tableaux):
        user.click(ticks.none_button)
        assert previewed(user, dialog).isNull() and not dialog.export_button.isEnabled()
        assert dialog.message.text().startswith("Choose at least one")
        user.click(ticks.all_button)
        assert not previewed(user, dialog).isNull() and dialog.export_button.isEnabled()

"""The activities along the top of the window, and what each one shows."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from workbench.formats import project_file


@pytest.mark.parametrize(
    ("example", "main_views"),
    [
        ("variation", ["editor", "tableau", "analysis", "frequencies", "models", "typology", "experiment"]),
        ("switch-rule", ["editor", "inspector", "suite", "experiment"]),
    ],
)
def test_each_activity_is_one_click_away_and_fits_a_small_screen(user, example, main_views):
    user.open_example(example)
    user.run_to_end()
    for activity, view in zip(user.workspace.activities, main_views, strict=True):
        user.go_to(activity)
        panel = user.workspace.built(view)
        assert panel.isVisible() and panel.width() > user.window.width() / 3
        assert (user.window.width(), user.window.height()) == (1366, 740)


def test_the_plots_take_no_room_until_there_is_something_to_plot(user):
    user.open_example("cv-syllables")
    assert user.showing() == {"editor", "tableau", "notes"}
    user.step()
    assert user.showing() == {"editor", "tableau", "notes", "plots"}
    user.click(user.workspace.header.toggles["plots"])
    user.transport("restart")
    user.run_to_end("rcd")
    assert "plots" not in user.showing()


def test_the_keyboard_goes_through_the_activities_and_to_the_numbered_panels(user):
    user.open_example("cv-syllables")
    user.press("Ctrl+PgDown")
    assert user.showing() == {"analysis"} and user.workspace.header.tabs["explain"].isChecked()
    user.press("Ctrl+PgUp", "Ctrl+PgUp")
    assert user.showing() == {"editor", "tableau"}
    user.press("Ctrl+6")
    assert user.showing() == {"typology"} and user.workspace.header.tabs["typology"].isChecked()
    user.press("Ctrl+1")
    assert user.focused() is user.panel("editor").grid


def test_what_is_being_typed_is_kept_when_the_activity_changes(user):
    user.open_example("cv-syllables")
    user.click_cell(user.panel("editor").grid, 5, 0)
    user.type("CCCV")
    user.go_to("typology")
    assert user.controller.document.entries[-1].input == "CCCV"


def test_a_divider_is_remembered_until_the_layout_is_reset(new_user):
    user = new_user()
    user.open_example("cv-syllables")
    usual = user.panel("editor").width()
    handle = user.panel("editor").parentWidget().parentWidget().parentWidget().handle(1)
    user.drag(handle, handle.rect().center(), handle.rect().center() + QPoint(200, 0))
    user.window.close()
    again = new_user()
    again.open_example("variation")
    assert again.panel("editor").width() == pytest.approx(usual + 200, abs=5)
    again.click(again.workspace.header.toggles["notes"])
    again.menu("View", "Reset Layout")
    assert again.panel("editor").width() == pytest.approx(usual, abs=5) and "notes" in again.showing()


def test_the_title_is_edited_in_place_and_saved_by_the_button(user):
    user.open_example("cv-syllables")
    header = user.workspace.header
    user.click(header.title)
    user.press("Ctrl+A")
    user.type("<b>Hua & Cayuvava\n")
    user.will_answer(user.folder / "hua.toml")
    user.click(header.buttons["save"])
    assert project_file.read(user.folder / "hua.toml").about.title == "<b>Hua & Cayuvava"
    user.menu("Edit", "Undo Edit Title")
    assert header.title.text() == "CV syllables"


def test_the_start_page_fits_a_small_screen_and_takes_a_pasted_table(user):
    page = user.window.start_page
    assert page.verticalScrollBar().maximum() == page.horizontalScrollBar().maximum() == 0
    QApplication.clipboard().setText("\t\t\tMax\t*Coda\npat\tpa\t1\t1\t\n\tpat\t\t\t1\n")
    user.click(page.buttons["paste"])
    user.wait(lambda: user.workspace)
    assert [each.label for each in user.panel("tableau").drawing.columns] == ["Max", "*Coda"]


def test_the_buttons_give_up_their_words_before_the_title_is_cut(user):
    user.open_example("ranking-exercise")
    title = user.workspace.header.title
    for width in (1366, 1150):
        user.window.resize(width, 740)
        user.qtbot.wait(20)
        assert title.width() > title.fontMetrics().horizontalAdvance(title.text())
        assert title.width() >= title.wanted_width()

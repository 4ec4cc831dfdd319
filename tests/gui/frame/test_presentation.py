"""The presentation mode, as it is driven from a clicker."""

import pytest

from tests.gui.seen import caption

NAMES = ["*VoicedCoda", "Ident(voice)", "Onset", "NoCoda", "Max-IO", "Dep-IO", "*Complex"]
SEVEN_CONSTRAINTS = "\n".join(
    [
        "\t\t\t" + "\t".join(NAMES),
        "abd\ta.bət\t1\t\t1\t1\t1\t\t1\t",
        "\tabd\t\t2\t\t1\t1\t\t\t1",
        "\tap\t\t\t1\t1\t1\t1\t\t",
        "\ta.bəd\t\t1\t\t1\t1\t\t1\t",
    ]
)


def present(user):
    user.click(user.workspace.header.buttons["present"])
    user.wait(user.window.isFullScreen)
    user.qtbot.wait(20)  # The window first takes the size of the screen that the tests run on.
    user.window.setGeometry(0, 0, 1280, 720)
    user.wait(lambda: user.window.size().toTuple() == (1280, 720))
    user.qtbot.wait(20)


def test_seven_constraints_are_whole_and_large_on_a_projector(user):
    user.open_text(SEVEN_CONSTRAINTS)
    usual = user.window.fontMetrics().height()
    present(user)
    panel = user.panel("tableau")
    assert user.showing() == {"tableau"} and not user.workspace.transport.isVisible()
    room = panel.view.viewport().rect().toRectF()
    assert all(room.contains(panel.view.column_rect(each)) for each in range(len(NAMES)))
    assert room.contains(panel.view.row_rect(3)) and panel.view.metrics.width > 0.85 * 1280
    assert panel.view.metrics.row_height > 2.5 * usual and panel.caption.fontMetrics().height() > 1.5 * usual


@pytest.mark.parametrize(("onwards", "back"), [("Right", "Left"), ("PgDown", "PgUp"), ("Space", "Up")])
def test_a_clicker_takes_steps_and_escape_gives_the_window_back(user, onwards, back):
    user.open_example("cv-syllables")
    present(user)
    for position in (1, 2):
        user.press(onwards)
        user.wait(lambda position=position: user.window.session.position == position)
    user.press(back)
    assert user.window.session.position == 1 and caption(user) == user.controller.step.note
    user.press("Escape")
    assert not user.window.isFullScreen() and user.window.menuBar().isVisible()
    assert {"editor", "tableau"} <= user.showing() and user.window.session.position == 1


def test_tab_shows_the_next_input(user):
    user.open_example("cv-syllables")
    present(user)
    user.press("Tab")
    assert user.panel("tableau").drawing.tableau.input == "VC"
    user.press("F11")
    assert not user.window.isFullScreen()


def test_the_parser_is_presented_action_by_action(user):
    user.open_example("switch-rule")
    present(user)
    inspector = user.panel("inspector")
    user.press("Right")
    user.wait(lambda: user.window.session.position == 1)
    said = []
    for _ in range(3):
        said.append(inspector.caption.toPlainText())
        user.press("Right")
    assert user.window.session.position == 1 and len(set(said)) == 3
    user.press("Left")
    assert inspector.caption.toPlainText() == said[-1]


def test_closing_the_project_ends_the_presentation(user):
    user.open_example("cv-syllables")
    present(user)
    user.press("Ctrl+W")
    assert not user.window.isFullScreen() and user.window.menuBar().isVisible() and not user.workspace

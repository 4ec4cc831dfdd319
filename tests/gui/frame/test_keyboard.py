import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QTabBar,
)

from tests.gui.seen import filled
from workbench.gui.panels.catalogue import PANELS
from workbench.gui.panels.editor.grid import Grid

CONTROLS = QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar
EXAMPLES = {"ot": "variation", "parsifal": "switch-rule", "phonotactics": "turkish-phonotactics"}


@pytest.mark.parametrize("spec", PANELS, ids=lambda spec: f"{spec.name}-{spec.kinds[0]}")
def test_tab_reaches_every_control_of_a_panel(user, spec):
    user.open_example(EXAMPLES[spec.kinds[0]])
    user.run_to_end()
    if spec.name == "exercise":
        user.menu("Edit", "Make This an Exercise")
    panel = user.panel(spec.name)
    user.wait(lambda: getattr(panel, "current", True))
    reached = set()
    for _ in range(70):
        reached.add(focused := user.focused())
        user.press("Escape" if isinstance(focused, Grid) else "Tab")
    controls = [each for kind in CONTROLS for each in panel.findChildren(kind)]
    usable = [each for each in controls if each.isVisible() and each.isEnabled() and not each.focusProxy()]
    assert [
        each for each in usable if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each not in reached
    ] == []


def test_a_new_project_is_ready_to_be_typed_into(user):
    user.menu("File", "New", "Basic CV Syllable Theory")
    user.type("CVC\n")
    assert filled(user.panel("editor").grid) == [["CVC", "", ""]]


def test_one_undo_takes_back_an_edit_that_has_been_learned_afresh(user):
    user.open_example("cv-syllables")
    user.run_to_end()
    user.click_cell(grid := user.panel("editor").grid, 5, 0)
    user.type("CC\n")
    user.run_to_end()
    user.press("Ctrl+Z")
    assert len(filled(grid)) == 5
    user.wait(lambda: user.workspace.transport.status.text() == "Step 5 of 5")


def test_the_keyboards_place_is_shown_only_once_the_keyboard_is_used(user):
    user.open_example("cv-syllables")
    assert user.focused() is user.panel("tableau").view
    assert not user.window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    user.press("Ctrl+1", "Ctrl+2")
    assert user.focused() is user.panel("tableau").view
    assert user.window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)

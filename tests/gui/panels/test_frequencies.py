import csv
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.seen import cells


def settled(user):
    panel = user.panel("frequencies")
    user.wait(lambda: panel.comparison and panel.comparison.grammar == user.controller.grammar)
    return panel


@pytest.fixture
def panel(user):
    user.open_example("variation")
    settled(user)
    user.run_to_end()
    return settled(user)


def test_predictions_follow_the_timeline(user, panel):
    assert cells(panel.table)[0] == ["nalt ima", "nalt ima", "69", "69.0%", "68.6%", "-0.4"]
    assert "99.8% of the tokens" in panel.summary.text()
    user.transport("restart")
    # With all five unranked, two of the three constraints that matter prefer to keep the t.
    assert float(cells(settled(user).table)[0][4].rstrip("%")) == pytest.approx(200 / 3, abs=3)
    assert "random order" in panel.summary.text()


def test_a_point_leads_to_its_row_and_a_row_to_its_tableau(user, panel):
    output = next(each for each in panel.comparison.outputs if each.form == "nal koma")
    user.click(panel.scatter, panel.scatter.position(output).toPoint())
    assert cells(panel.table)[panel.table.currentIndex().row()][1] == "nal koma"
    panel.table.setFocus()
    user.press("Return")
    tableau = user.workspace.panel("tableau")
    user.wait(tableau.isVisible)
    assert tableau.drawing.tableau.input == "nalt koma"


def test_the_worst_misses_can_be_put_first_and_copied(user, panel):
    header = panel.table.horizontalHeader()
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(5) + 15, 8))
    misses = [abs(float(row[5])) for row in cells(panel.table)]
    assert misses == sorted(misses, reverse=True)
    panel.table.setFocus()
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[1].split("\t") == cells(panel.table)[0]


def test_export(user, panel, tmp_path):
    user.will_answer(tmp_path / "table.csv")
    user.pick(panel.export, "Table as CSV")
    user.wait((tmp_path / "table.csv").exists)
    first = next(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))
    assert (first["output"], float(first["predicted"])) == ("nalt ima", pytest.approx(0.686, abs=0.001))
    user.will_answer(tmp_path / "plot.svg")
    user.pick(panel.export, "Plot as Picture")
    user.wait((tmp_path / "plot.svg").exists)
    assert "Predicted" in (tmp_path / "plot.svg").read_text()


def test_without_data_it_says_what_to_do(user, panel, qtmodeltester):
    qtmodeltester.check(panel.table.model())
    user.controller.edit("Clear", lambda document: replace(document, tableaux=()))
    assert panel.placeholder.isVisible()
    assert "frequency in the editor" in panel.placeholder.text()
    user.menu("Edit", "Undo Clear")
    assert len(cells(settled(user).table)) == 12

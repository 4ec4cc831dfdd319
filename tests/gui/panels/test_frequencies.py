import csv
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.seen import cells
from tests.variation_samples import by_speaker


def settled(user):
    panel = user.panel("frequencies")
    user.wait(lambda: panel.found and panel.found.comparison.grammar == user.controller.grammar)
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
    assert panel.outcome.currentText() == "Only t → ∅"
    mark = next(each for each in panel.scatter.plot.marks if each.name == "nal koma")
    user.click(panel.scatter, panel.scatter.position(mark).toPoint())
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
    user.pick(panel.export, "Table as CSV, Unrounded")
    user.wait((tmp_path / "table.csv").exists)
    first = next(csv.DictReader((tmp_path / "table.csv").read_text("utf-8").splitlines()))
    assert (first["output"], float(first["predicted"])) == ("nalt ima", pytest.approx(0.686, abs=0.001))
    user.will_answer(tmp_path / "plot.svg")
    user.pick(panel.export, "Plot as Picture")
    user.wait((tmp_path / "plot.svg").exists)
    assert "Predicted" in (tmp_path / "plot.svg").read_text("utf-8")


def test_without_data_it_says_what_to_do(user, panel, qtmodeltester):
    qtmodeltester.check(panel.table.model())
    user.controller.edit("Clear", lambda document: replace(document, tableaux=()))
    assert panel.placeholder.isVisible()
    assert "Add tableaux in the editor" in panel.placeholder.text()
    user.menu("Edit", "Undo Clear")
    assert len(cells(settled(user).table)) == 12


def until(user, panel, condition):
    user.wait(lambda: panel.found and condition(cells(panel.table)))
    return cells(panel.table)


def test_pasted_weights_are_applied_to_a_wug_file_at_a_temperature_and_saved(user, panel, tmp_path):
    user.click(panel.weights)
    dialog = user.dialog()
    QApplication.clipboard().setText("Constraint\tWeight\n*Cluster\t2\nMaks\t1\n")
    user.press("Ctrl+V")
    user.answer(dialog, "OK")
    assert dialog.isVisible() and "no constraint “Maks”" in dialog.fault.label.text()
    user.click(dialog.text.viewport())
    QApplication.clipboard().setText("Constraint\tWeight\n*Cluster\t2\nMax\t1\n")
    user.press("Ctrl+A", "Ctrl+V")
    user.answer(dialog, "OK")
    until(user, panel, lambda rows: rows[0][4] == "26.9%")
    assert "the weights that were set" in panel.summary.text()

    (tmp_path / "wug.csv").write_text("Input,Output,Frequency,Max,*Cluster\nwult,wult,,0,1\nwult,wul,,1,0\n")
    user.will_answer(tmp_path / "wug.csv")
    user.choose(panel.data, "Apply to New Data…")
    assert until(user, panel, lambda rows: len(rows) == 2)[1] == ["wult", "wul", "", "", "73.1%", ""]
    assert panel.data.currentText() == "wug.csv" and len(user.controller.document.tableaux) == 6
    user.click(panel.temperature)
    user.press("Ctrl+A")
    user.type("2\n")
    until(user, panel, lambda rows: rows[1][4] == "62.2%")

    user.will_answer(tmp_path / "study.toml")
    user.press("Ctrl+S")
    user.wait((tmp_path / "study.toml").exists)
    user.open_file(tmp_path / "study.toml")
    panel = settled(user)
    assert cells(panel.table)[1][4] == "62.2%"
    user.choose(panel.data, "The project’s data")
    until(user, panel, lambda rows: len(rows) == 12)


def test_single_tokens_are_pooled_by_profile_or_by_a_label(user):
    user.open_text(by_speaker(), "spoken.csv")
    user.run_to_end("maxent")
    panel = settled(user)
    assert (panel.pooling.currentText(), panel.outcome.currentText()) == (
        "By violation profile",
        "Only t → ∅",
    )
    assert len(panel.scatter.plot.marks) == 2 and cells(panel.table)[0][-1] == "s0"
    user.choose(panel.pooling, "By speaker")
    user.wait(lambda: len(panel.scatter.plot.marks) == 6)
    assert {each.name for each in panel.scatter.plot.marks} == {f"s{each}" for each in range(6)}
    assert all(each.up[0] < each.y < each.up[1] for each in panel.scatter.plot.marks if 0 < each.y < 1)

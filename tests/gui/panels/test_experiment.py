import csv
from dataclasses import replace

from PySide6.QtCore import Qt

from tests.gui.panels.experimenting import run, set_number, start_long_experiment, tick
from workbench.gui.panels.experiment.form import FILE


def column(panel, place):
    return [panel.runs.index(row, place).data() for row in range(panel.runs.rowCount())]


def test_an_experiment_is_run_exported_and_opened(user, tmp_path):
    user.open_example("metrical-stress")
    own, panel = user.controller.document, user.panel("experiment")
    set_number(user, panel.form.count, 3)
    tick(user, panel.form.learners, "Inconsistency Detection")
    tick(user, panel.form.starts, "WSP over foot form")
    run(user, panel)
    assert column(panel, 0) == [name for name in "123" for _ in range(4)]
    assert "idl, flat: 3 of 3 learned" in panel.plot.accessibleDescription()

    user.will_answer(tmp_path / "runs.csv")
    user.pick(panel.export, "Runs (CSV)")
    rows = list(csv.DictReader((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines()))
    assert [row["learned"] == "TRUE" for row in rows] == [each == "✓ yes" for each in column(panel, 4)]
    assert panel.plot.picture().encoded(".svg").count(b"<polyline") >= 4

    failed = column(panel, 4).index("✗ no")
    story = column(panel, 7)[failed]
    user.click_cell(panel.table, failed, 0)
    place = panel.table.visualRect(panel.runs.index(failed, 0)).center()
    user.qtbot.mouseDClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.wait(lambda: user.controller.at_end)
    assert user.workspace.panel("tableau").isVisible()
    assert user.controller.step.note == story
    user.press("Ctrl+Z")
    assert replace(user.controller.document, experiment=None) == own
    assert len(user.controller.document.experiment.results) == 12


def test_stopping_keeps_the_finished_runs(user):
    panel = start_long_experiment(user, seeds=100)
    user.click(panel.button)
    assert 0 < panel.runs.rowCount() < 12_000
    assert panel.status.text().startswith(f"Stopped at {panel.runs.rowCount():,} of 12,000")


def test_languages_from_a_file_with_a_bad_row(user, tmp_path):
    path = tmp_path / "two.tsv"
    path.write_text("language\tinput\tovert\n<a>\tL L\tL1 L\n<a>\tL H\tL H\nb\tL L\tL L1\n")
    user.open_example("latin")
    panel = user.panel("experiment")
    user.will_answer(path)
    user.choose(panel.form.source, FILE)
    assert panel.form.source.currentText() == "two.tsv"
    run(user, panel)
    assert set(column(panel, 0)) == {"<a>", "b"}
    assert "row 3" in panel.banner.label.text()


def test_no_learner_is_refused(user):
    user.open_example("latin")
    panel = user.panel("experiment")
    tick(user, panel.form.learners, "Best fit")
    run(user, panel)
    assert "Tick at least one learner" in panel.banner.label.text()


def test_orders_of_sentences_give_an_envelope(user):
    user.open_example("head-final")
    panel = user.panel("experiment")
    set_number(user, panel.form.seeds, 3)
    run(user, panel)
    assert panel.plot.accessibleName() == "Plot: developmental envelope"
    spans = [each for each in panel.plot.conditions[0].envelope() if each.runs]
    assert all(each.earliest <= each.median <= each.latest for each in spans)
    assert any(each.earliest < each.latest for each in spans)
    assert spans[0].construction.encode() in panel.plot.picture().encoded(".svg")

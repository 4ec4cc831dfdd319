"""A study of variation in the window: weights, models, tests and cross-validation."""

import docx
import pytest
from PySide6.QtCore import QPoint

from tests.gui.seen import cells
from tests.variation_samples import by_speaker
from workbench.gui.widgets.plot_painter import plot_picture
from workbench.render.plot import Axis, Plot, axis_over


def shown(user, page):
    user.wait(lambda: page.isVisible() and page.current)
    return page


def grid(user, models):
    """The columns of the models, by their names, each with its cells by the name of the row."""
    view = shown(user, models.compare).view
    heads = view.model().heads
    return {name: {row[0]: row[at] for row in cells(view)} for at, name in enumerate(heads) if at}


def tick(user, models, row, column):
    view = models.compare.view
    cell = view.visualRect(view.model().index(row, column))
    user.click(view.viewport(), QPoint(cell.left() + cell.height() // 2, cell.center().y()))


@pytest.fixture
def models(user):
    user.open_example("variation")
    user.go_to("models")
    return user.workspace.panel("models")


def test_play_goes_straight_to_the_table_of_weights(user):
    user.open_example("variation")
    user.transport("play")
    user.wait(lambda: user.controller.at_end)
    assert "plots" not in user.showing()
    results = shown(user, user.workspace.panel("weights")).results
    rows = {row[0]: row[1:] for row in cells(results.table)}
    assert rows["Max"] == ["—", "—", "—", "not told apart"]
    assert rows["*CCC"][0] == f"{user.controller.grammar.values[1]:.2f}" and " to " in rows["*CCC"][2]
    assert "*Cluster − Max" in rows and "cannot tell *Cluster and Max apart" in results.summary.text()
    mark = results.figure.plot.marks[1]
    user.click(results.figure, results.figure.position(mark).toPoint())
    assert results.table.currentIndex().row() == 1
    user.run_to_end("edcd")
    assert user.showing() & {"plots", "weights"} == {"plots"}


def test_a_figure_too_long_for_its_view_has_its_axis_at_the_top_too(qapp):
    def labels(rows):
        y = Axis("", -rows, 1, [(-row, f"C{row}") for row in range(rows)])
        plot = Plot("Weights", axis_over("Weight", [0, 3]), y, [], rows=True)
        return plot_picture(plot).encoded(".svg").count(b">Weight<")

    assert (labels(5), labels(50)) == (1, 2)


def test_unticking_makes_a_model_that_is_named_compared_saved_and_undone(user, models, tmp_path):
    assert list(grid(user, models)) == ["All constraints"]
    user.run_to_end()
    tick(user, models, 1, 1)
    found = grid(user, models)
    assert (found["Without *CCC"]["*CCC"], found["All constraints"]["w BIC"]) == ("", "1.000")
    assert cells(models.compare.tests.table)[0][:2] == ["Without *CCC", "All constraints"]
    weights = shown(user, user.workspace.panel("weights"))
    assert weights.model.currentText() == "Without *CCC"
    assert "*CCC" not in [row[0] for row in cells(weights.results.table)]
    assert user.controller.at_end and user.window.session.modified

    user.click(models.compare.rename)
    user.dialog()
    user.type("<b>Small\n")
    user.click(models.compare.add)
    models.compare.view.setFocus()
    user.press("Down", "Space")
    assert list(grid(user, models))[1:] == ["<b>Small", "Without *CCC, Max"]
    user.will_answer(tmp_path / "models.docx")
    user.pick(models.compare.export, "Models side by side", "Export as Word")
    user.wait((tmp_path / "models.docx").exists)
    assert docx.Document(tmp_path / "models.docx").tables[0].cell(0, 2).text == "<b>Small"
    user.click(models.compare.remove)
    assert len(grid(user, models)) == 2
    user.menu("Edit", "Undo Remove Model")
    before = grid(user, models)

    user.will_answer(tmp_path / "study.toml")
    user.press("Ctrl+S")
    user.wait((tmp_path / "study.toml").exists)
    user.open_file(tmp_path / "study.toml")
    assert grid(user, user.panel("models")) == before


def test_a_model_is_put_in_force(user, models):
    shown(user, models.compare)
    tick(user, models, 1, 1)
    suffix = grid(user, models)["Without *CCC"]["Max-Suffix"]
    user.click(models.compare.use)
    drawing = user.panel("tableau").drawing
    weights = {each.label: each.weight for each in drawing.columns}
    assert weights["*CCC"] == "0.00" and suffix.startswith(weights["Max-Suffix"])


def test_each_constraint_is_dropped_and_the_best_subset_joins_the_models(user, models):
    user.open_tab(models.tabs, "Drop each")
    rows = {row[0]: row for row in cells(shown(user, models.drop).results.table)}
    assert rows["Max"][3] == "1.000" and float(rows["*CCC"][3]) < 0.001
    user.open_tab(models.tabs, "Best subset")
    assert "Press Search" in models.search.placeholder.text()
    user.click(models.search.start)
    assert cells(shown(user, models.search).results.table)[0][0] == "Without Max"
    user.click(models.search.keep)
    user.open_tab(models.tabs, "Compare")
    assert list(grid(user, models)) == ["All constraints", "Without Max"]


def test_cross_validation_by_speaker_chooses_sigma_and_the_bootstrap_follows(user):
    user.open_text(by_speaker(), "spoken.csv")
    models = user.panel("models")
    page = models.validation
    user.open_tab(models.tabs, "Cross-validate")
    user.choose(page.unit, "speaker")
    user.click(page.sigmas)
    user.press("Ctrl+A")
    user.type("0.01, wide\n")
    assert "Sigma is “wide”" in user.window.banner.label.text()
    user.press("Ctrl+A")
    user.type("0.01, 3\n")
    rows = cells(shown(user, page).results.table)
    assert [(row[0], row[1], row[4] == "best") for row in rows] == [
        ("All constraints", "0.01", False),
        ("All constraints", "3", True),
        ("No weights", "—", False),
    ]
    assert "5 folds by speaker" in page.results.summary.text() and len(page.results.figure.plot.marks) == 2
    user.click(page.use)
    assert page.current and user.controller.document.settings.options == {"sigma": 3}
    weights = user.workspace.panel("weights")
    user.choose(weights.method, "Bootstrap by speaker")
    assert "1,000 refits to the data, resampled by speaker" in shown(user, weights).results.summary.text()


def test_a_long_bootstrap_shows_progress_and_can_be_cancelled(user, models):
    weights = shown(user, user.workspace.panel("weights"))
    user.choose(weights.method, "Bootstrap by token")
    user.click(weights.resamples)
    user.press("Ctrl+A")
    user.type("100000\n")
    user.wait(lambda: weights.progress.isVisible() and weights.progress.value() > 0 and not weights.current)
    user.click(weights.cancel_button)
    assert weights.placeholder.text() == "Cancelled." and not weights.progress.isVisible()
    user.choose(weights.method, "Plain intervals")
    assert "curvature" in shown(user, weights).results.summary.text()

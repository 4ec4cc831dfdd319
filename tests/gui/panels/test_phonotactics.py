"""A word list in the window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QListView

from tests.core.ot.phonotactics.languages import sibilant_harmony
from tests.gui.seen import candidates, caption, cells, click_candidate, filled, heading, plotted, strata


@pytest.fixture
def turkish(user):
    user.open_example("turkish-phonotactics")
    user.run_to_end()
    return user.panel("editor")


def names(editor):
    return [row[0] for row in filled(editor.grids["constraints"])]


def texts(model):
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def try_words(user, text):
    user.click(user.panel("tableau").word)
    user.press("Ctrl+A")
    user.type(f"{text}\n")


def test_pasted_words_are_learned_from_and_each_constraint_arrives_with_its_evidence(user):
    user.click(user.window.start_page.buttons["new-phonotactics"])
    editor = user.panel("editor")
    user.click_cell(editor.grid, 0, 0)
    QApplication.clipboard().setText("\n".join(["word", *sibilant_harmony(300), "pa$a"]))
    user.press("Ctrl+V")
    assert len(filled(editor.grid)) == 301
    user.wait(lambda: editor.problems.count() == 2)
    assert "Left out “pa$a”" in editor.problems.item(1).text()
    user.go_to("learn")
    user.step()
    user.step()
    name, _, weight, observed, expected, *_ = filled(editor.grid)[1]
    assert float(weight) > 5 and observed == "0" and editor.grid.currentIndex().row() == 1
    assert caption(user).startswith(
        f"Found {name}. The words never have it, where the grammar expected {expected}."
    )
    heard, ruled_out, *_ = candidates(user)
    assert heard.startswith("✓") and f"It rules out {ruled_out} (beside {heard[1:]})" in caption(user)
    assert [name] in strata(user)
    user.transport("back")
    assert len(filled(editor.grid)) == 1
    user.run_to_end()
    assert "No other would pay for itself" in caption(user)
    assert plotted(user, "Grammar")[-1] < plotted(user, "Grammar")[0]


def test_a_nonce_word_shows_its_score_and_where_each_mark_falls(user, turkish):
    try_words(user, "tramik, kalem, qat")
    assert candidates(user) == ["tramik", "✓kalem"] and "“qat” cannot be scored" in caption(user)
    click_candidate(user, "tramik")
    assert "tramik has harmony −" in caption(user) and "*#CC at #tr" in caption(user)
    view = user.panel("tableau").view
    user.click(
        view.viewport(),
        QPoint(round(heading(user, "*#CC").center().x()), round(view.row_rect(0).center().y())),
    )
    assert caption(user) == "*#CC gives tramik 1 mark, for #tr."
    assert not user.window.session.stale


def test_a_removed_constraint_stays_away_and_the_rest_are_weighed_again(user, turkish):
    before = filled(turkish.grid)
    user.click_cell(turkish.grid, 0, 0)
    user.pick(turkish.rows_button, "Delete Rows")
    assert user.workspace.transport.learner.currentText() == "Weigh the Constraints"
    user.run_to_end()
    assert names(turkish) == [row[0] for row in before[1:]]
    assert [row[2] for row in filled(turkish.grid)] != [row[2] for row in before[1:]]
    user.press("Ctrl+Z")
    user.wait(lambda: filled(turkish.grid) == before)


def test_the_users_constraint_takes_a_typed_weight_is_weighed_and_is_started_from(user):
    user.open_example("turkish-phonotactics")
    editor = user.panel("editor")
    user.open_tab(editor.tabs, "Constraints")
    user.click_cell(editor.grid, 0, 0)
    user.type("*#CC\n")
    user.click_cell(editor.grid, 0, 2)
    user.type("3\n")
    try_words(user, "trak")
    assert "harmony −3.00" in caption(user)
    user.run_to_end()
    assert names(editor) == ["*#CC"] and float(filled(editor.grid)[0][2]) > 5
    user.run_to_end("phonotactics")
    assert names(editor)[0] == "*#CC" and len(names(editor)) > 10


def test_a_file_of_rated_words_is_plotted_beside_the_baseline_and_saved(user, turkish):
    (path := user.folder / "rated.csv").write_text("word,rating\ntamɯk,7\ntamik,4\ntmaik,1\n", "utf-8")
    user.go_to("test")
    panel = user.panel("scores")
    user.wait(lambda: panel.current)
    assert "“harmonic” outscores another (AUC) is 1.0000 for the grammar" in panel.agreement.summary.text()
    user.will_answer(path)
    user.click(panel.load)
    user.wait(lambda: panel.current and len(cells(panel.results.table)) == 3)
    assert panel.results.figure.plot.remark == "ρ = 1.000" and len(panel.agreement.figure.plot.marks) == 3
    assert [row[0] for row in cells(panel.agreement.table)] == ["Grammar", "Bigrams"]
    assert not user.window.session.stale
    user.will_answer(saved := user.folder / "mine.toml")
    user.press("Ctrl+S")
    user.wait(saved.exists)
    constraints = names(turkish)
    user.open_file(saved)
    user.wait(lambda: user.controller.at_end)
    assert [each.name for each in user.controller.document.constraints] == constraints
    assert [each.rating for each in user.controller.document.nonces] == [7, 4, 1]


def test_stimuli_that_break_one_constraint_are_made_up_and_kept(user, turkish):
    user.go_to("generate")
    panel = user.panel("new-words")
    user.choose(panel.kind, "Words that break *#CC")
    user.wait(lambda: panel.current and "*#CC" in panel.results.summary.text())
    words = [row[0] for row in cells(panel.results.table)]
    assert len(words) == 20 and not any(set(each[:2]) & set("aeiouyøɯ") for each in words)
    assert candidates(user) == words[:1]
    user.click(panel.keep)
    assert [each[::2] for each in user.controller.document.nonces[-20:]] == [(each, "*#CC") for each in words]
    user.click(panel.others)
    user.wait(lambda: panel.current and [row[0] for row in cells(panel.results.table)] != words)


def test_the_grammar_goes_out_to_the_ucla_learner_and_comes_back(user, turkish):
    try_words(user, "tramik")
    score = caption(user).partition(",")[0]
    user.will_answer(path := user.folder / "grammar.txt")
    user.menu("File", "Export", "Data", "UCLA learner’s grammar")
    user.wait(lambda: "tiers are in" in user.window.banner.label.text())
    user.will_answer(path)
    user.click(turkish.load_constraints)
    user.wait(lambda: "*#[-syllabic][-syllabic]" in names(turkish))
    try_words(user, "tramik")
    assert caption(user).startswith(score)


@pytest.mark.parametrize(
    ("titles", "name"),
    [(("Report", "Report as a web page"), "report.html"), (("All Tableaux", "PDF"), "all.pdf")],
)
def test_the_report_and_the_tableaux_are_written(user, turkish, titles, name):
    user.will_answer(path := user.folder / name)
    user.menu("File", "Export", *titles)
    user.wait(path.exists)
    assert path.read_bytes().startswith(b"%PDF") or "Rules out" in path.read_text("utf-8")


def test_tableaux_for_a_paper_and_presenting_work_as_elsewhere(user, turkish):
    user.click_cell(turkish.grid, 4, 0)
    shown = [each.replace("✓", "✓ ") for each in candidates(user)]
    user.menu("File", "Export", "Tableaux for a Paper")
    lists = user.dialog().findChildren(QListView)
    user.wait(lambda: shown in [texts(each.model()) for each in lists])
    user.press("Escape", "F11")
    first = strata(user)
    user.press("Tab")
    assert user.showing() == {"tableau"} and strata(user) != first
    user.press("Escape")

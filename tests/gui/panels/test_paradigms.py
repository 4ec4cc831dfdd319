"""Starting from paradigms in the window."""

import random
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from tests.cli.test_paradigms import TABLE
from tests.gui.panels.test_words import problems
from tests.gui.seen import candidates, caption, cells, strata
from workbench.core.ot.constraint import Constraint
from workbench.formats import open_text, project_file


def learned_german(user):
    user.open_example("german-devoicing")
    user.run_to_end()
    user.go_to("data")
    return user.panel("editor")


def test_a_pasted_table_gets_an_analysis_column_by_column(user):
    user.click(user.window.start_page.buttons["new-paradigms"])
    editor = user.panel("editor")
    user.click_cell(editor.grid, 0, 0)
    QApplication.clipboard().setText(TABLE)
    user.press("Ctrl+V")
    user.step()
    assert caption(user).startswith("Divided the words into") and strata(user) == []
    user.step()
    assert strata(user) == [["Ident(voice)"]]
    user.step()
    assert strata(user) == [["*FinalVoice"], ["Ident(voice)"]]
    assert caption(user) == "Found *FinalVoice, which is *[-son,+voice]#. Now /rad/ gives rat, and not rad."
    user.run_to_end()
    assert cells(editor.grid)[3][:3] == ["sock", "sok", "soka"]
    user.transport("restart")
    assert strata(user) == [] and cells(editor.grid)[3][:3] == ["sock", "sok", ""]


def test_a_typed_table_grows_a_column(user):
    user.click(user.window.start_page.buttons["new-paradigms"])
    editor = user.panel("editor")
    user.click_cell(editor.grid, 0, 0)
    QApplication.clipboard().setText("dog\tpa\tpai\tpau\tpao\n")
    user.press("Ctrl+V")
    assert cells(editor.grid)[0] == ["dog", "pa", "pai", "pau", "pao", ""]


def test_a_cell_shows_its_tableau_and_an_underlying_form_its_reasons(user):
    editor = learned_german(user)
    user.click_cell(editor.grid, 13, 1)
    assert sorted(candidates(user)) == ["fɛld", "☞fɛlt"]
    user.open_tab(editor.tabs, "Lexicon")
    user.click_cell(editor.grid, 3, 1)
    assert "/raːt/ cannot give raːdəs: it would give raːtəs." in editor.gloss.text()
    assert editor.alignment.rows[1] == ["r", "aː", "t", "in raːt"]
    assert cells(editor.grid)[-2][4] == "voice (t or d)"
    user.open_tab(editor.tabs, "Constraints")
    assert [row[1] for row in cells(editor.grid)[:2]] == ["found", "found"]


def test_a_pinned_form_is_kept_by_the_next_run_and_undo_brings_the_first_back(user):
    editor = learned_german(user)
    user.open_tab(editor.tabs, "Lexicon")
    user.click_cell(editor.grid, 3, 1)
    user.type("raːt")
    assert editor.gloss.text() == "/raːt/ cannot give raːdəs: it would give raːtəs."
    user.press("Return")
    user.run_to_end()
    assert cells(editor.grid)[3][1:3] == ["raːt", "yes"]
    user.wait(lambda: len(problems(editor)) == 2)
    assert (
        "Row 1 (wheel), genitive: raːdəs is an exception, since /raːt+əs/ gives raːtəs."
        in problems(editor)[0]
    )
    user.press("Ctrl+Z")
    assert cells(editor.grid)[3][1:3] == ["raːd", ""] and strata(user) == [["*FinalVoice"], ["Ident(voice)"]]


def test_a_suggested_constraint_is_added_with_one_key_and_settles_the_exceptions(user):
    user.open_example("english-inflection")
    user.run_to_end()
    assert "remain exceptions. The search was exact" in caption(user)
    user.click(user.panel("editor").suggest)
    dialog = user.dialog()
    user.wait(lambda: dialog.found.rows)
    assert dialog.found.rows[0][:3] == ["OCP-Sibilant", "*[+strident][+strident]", "library"]
    user.press("Return")
    user.run_to_end()
    assert "all the forms come out right" in caption(user)


def test_an_analysis_is_saved_and_opens_with_its_timeline(user):
    learned_german(user)
    assert not user.controller.session.modified
    user.controller.session.save(path := user.folder / "german.toml")
    user.open_file(path)
    assert strata(user) == [["*FinalVoice"], ["Ident(voice)"]]
    user.wait(lambda: user.controller.at_end)
    assert not user.controller.session.modified
    user.transport("back")
    user.transport("back")
    assert strata(user) == [["Ident(voice)"]]


def test_cancelling_keeps_the_best_analysis_so_far(user):
    """Random words have no good analysis, so the search goes on."""
    pick = random.Random(0).choice
    rows = (
        "\t".join(
            [str(row), (stem := pick("ptk") + "a") + pick("ptksmn"), stem + pick("bdɡzlr") + pick("aiu")]
        )
        for row in range(60)
    )
    user.open_text("gloss\tone\ttwo\n" + "\n".join(rows) + "\n")
    user.step()
    run = user.controller.session.run
    user.wait(lambda: len(run.steps) > 1)
    user.transport("cancel")
    assert not run.finished and strata(user)
    assert len(user.controller.document.constraints) == len(run.steps[-1].findings.constraints)


def test_the_output_driven_learner_says_why_it_sets_a_feature(user):
    user.open_example("stress-length")
    user.step()
    user.step()
    assert caption(user).startswith("No ranking gives ˈpa-sa if r1 is [+long], so it is set to [-long].")


def test_stray_syllable_breaks_lead_to_their_cell(user):
    table = open_text(TABLE.replace("doma", "do.ma")).document
    saved = project_file.dumps(replace(table, constraints=(Constraint("NoCoda"),)))
    editor = user.open_text(saved, "own.toml")
    user.wait(lambda: problems(editor))
    assert "show their syllables, as do.ma does" in problems(editor)[0]
    user.click_cell(editor.problems, 0, 0)
    assert editor.grid.currentIndex().data() == "do.ma"


def test_the_lexicon_has_room_for_four_alternants_and_sets_their_words_apart(user):
    user.open_example("turkish-suffixes")
    user.run_to_end()
    user.go_to("data")
    editor = user.panel("editor")
    user.open_tab(editor.tabs, "Lexicon")
    user.click_cell(editor.grid, 2, 1)
    metrics, alternants = editor.grid._cells.metrics[True], 3
    for row in cells(editor.grid)[:4]:
        assert metrics.horizontalAdvance(f" {row[alternants]} ") < editor.grid.columnWidth(alternants)
    assert not editor.grid.horizontalScrollBar().maximum()
    last_segment = editor.alignment.columnCount() - 2
    assert editor.alignment.columnWidth(last_segment) > metrics.horizontalAdvance("nnn")


def test_the_suggestions_fit_their_dialog(user):
    user.open_example("english-inflection")
    user.run_to_end()
    user.click(user.panel("editor").suggest)
    found = user.dialog().found
    user.wait(lambda: found.rows)
    assert found.header().length() <= found.viewport().width()

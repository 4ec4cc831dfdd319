"""The editor, the test suite and generated sentences."""

from tests.gui.panels.inspector.seen import click_line, parse, sheet, verdict
from tests.gui.seen import filled
from workbench.project.sheets.parsifal_grammar import RulesSheet


def wrong(suite):
    return [line.text for line in suite.tests.lines() if not line.right]


def test_tests_turn_right_as_learning_proceeds(user):
    user.open_example("switch-rule")
    suite = user.panel("suite")
    user.wait(lambda: suite.summary.text() == "0 of 4 grammatical accepted, 2 of 2 starred rejected")
    assert "Will Mary kiss John?" in wrong(suite)
    user.step()
    user.step()
    user.wait(lambda: "Will Mary kiss John?" not in wrong(suite))
    user.click(suite.only_wrong)
    user.wait(lambda: len(suite.tests.lines()) == len(wrong(suite)) == 3)
    user.run_to_end()
    user.wait(lambda: not suite.tests.lines())
    user.click(suite.entry)
    user.type("*John will kiss Mary.\n")
    user.wait(lambda: wrong(suite) == ["*John will kiss Mary."])
    click_line(user, suite.tests, "*John will kiss Mary.")
    assert verdict(user) == ("*John will kiss Mary.", "✓ Accepted")


def test_a_construction_leads_to_the_step_where_it_was_mastered(user):
    user.open_example("verb-phrase-rule")
    user.run_to_end()
    suite = user.panel("suite")
    user.open_tab(suite.tabs, "Constructions")
    user.wait(suite.constructions.lines)
    assert suite.constructions.lines()[0][:3] == ("verb phrase: 4 of 4 right", True, "mastered at 1")
    user.click_cell(suite.constructions, 0, 0)
    assert user.window.session.position == 1


def test_sentences_that_were_too_hard_are_listed(user):
    user.open_example("switch-rule")
    user.click_cell(sheet(user, "Training"), 2, 0)
    user.type("The the the.\n")
    user.run_to_end()
    suite = user.panel("suite")
    user.open_tab(suite.tabs, "Too hard")
    assert ("The the the.", None, "too hard") in [line[:3] for line in suite.hard.lines()]
    click_line(user, suite.hard, "The the the.")
    assert verdict(user)[1] == "✗ Rejected"


def test_a_generated_sentence_can_be_inspected_and_starred(user):
    user.open_example("verb-phrase-rule")
    user.run_to_end()
    panel = user.panel("generate")
    user.wait(panel.sentences.lines)
    assert all(
        len(line.text.split()) == 3 and "kiss" in line.text.split()[1] for line in panel.sentences.lines()
    )
    first = panel.sentences.lines()[0].text
    user.click_cell(panel.sentences, 0, 0)
    assert verdict(user) == (first, "✓ Accepted")
    user.click(panel.star)
    assert panel.sentences.lines()[0].remark == "starred"
    assert "*" + first in [row[0] for row in filled(sheet(user, "Tests"))]


def test_switching_a_rule_off_takes_effect_at_once_and_can_be_undone(user):
    user.open_example("switch-rule")
    user.run_to_end()
    parse(user, "Did Sue kiss John?")
    grid, editor = sheet(user, "Rules"), user.panel("editor")
    user.click_cell(grid, [row[3] for row in filled(grid)].index("switch"), 3)
    assert "made by “Will John kiss Mary?”" in editor.detail.text()
    user.click(editor.switch)
    assert verdict(user)[1] == "✗ Rejected"
    user.menu("Edit", "Undo Switch Rules")
    assert verdict(user)[1] == "✓ Accepted"
    user.pick(editor.more, "Forget All Rules")
    assert filled(grid) == []


def test_a_word_typed_below_the_learned_ones_keeps_the_cursor(user):
    user.open_example("objects-and-actions")
    user.controller.change_settings("Trials", trials=60)
    user.run_to_end()
    grid, listed = sheet(user, "Lexicon"), len(user.controller.document.lexicon)
    user.wait(lambda: "(learned)" in filled(grid)[-1][1])
    user.click_cell(grid, len(filled(grid)), 0)
    user.type("wug\tnoun\tsg\n")
    assert filled(grid)[listed][:3] == ["wug", "N", "sg"]


def test_typing_during_playback_is_not_lost(user):
    user.open_example("switch-rule")
    user.click_cell(sheet(user, "Training"), 0, 0)
    user.type("Sue will")
    user.controller.play()
    user.wait(lambda: not user.controller.playing)
    assert not user.controller.at_end
    user.type(" see John.\n")
    assert filled(user.panel("editor").grid)[0] == ["Sue will see John."]


def test_a_language_can_begin_with_its_sentences(user):
    user.menu("File", "New", "Parsifal Language")
    editor = user.panel("editor")
    user.click_cell(sheet(user, "Training"), 0, 0)
    user.type("Dogs chase Ann.\nAnn barks.\n")
    user.pick(editor.more, "List the Sentences’ New Words")
    assert "noun" in editor.hint.text()
    user.type("noun\nverb\nname\nverb\n")
    assert [row[:3] for row in filled(editor.grid)] == [
        ["dogs", "N", ""],
        ["chase", "V", ""],
        ["Ann", "N", "name"],
        ["barks", "V", ""],
    ]


def test_an_unfinished_rule_is_a_problem_that_leads_to_its_cell(user):
    user.open_example("switch-rule")
    user.run_to_end()
    user.controller.edit("Insert Row", lambda document: RulesSheet(document).with_row_at(2))
    editor = user.panel("editor")
    user.wait(editor.problems.isVisible)
    assert "“S” is not a packet" in editor.problems.item(0).text()
    user.click(editor.problems.viewport(), editor.problems.visualItemRect(editor.problems.item(0)).center())
    assert editor.grid is editor.grids["rules"]
    assert (editor.grid.currentIndex().row(), editor.grid.currentIndex().column()) == (2, 1)

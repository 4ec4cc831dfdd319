from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.core.ot.systems import from_ercs, gang_effect, independent
from tests.gui.export.test_export_menu import shown
from tests.gui.seen import cells
from workbench.formats.project_file import dumps


@pytest.fixture
def opened(user, tmp_path):
    def open(document):
        (tmp_path / "project.toml").write_text(dumps(document), "utf-8")
        user.open_file(tmp_path / "project.toml")

    return open


def ready(user, name):
    panel = user.panel(name)
    user.wait(lambda: panel.current)
    return panel


def items(listing):
    return [listing.item(row).text() for row in range(listing.count())]


def click_item(user, listing, row):
    user.click(listing.viewport(), listing.visualItemRect(listing.item(row)).center())


def test_the_paradox_is_explained_and_mended_as_its_notes_say(user):
    user.open_example("ranking-paradox")
    panel = ready(user, "analysis")
    assert panel.headline.text().startswith("No ranking fits: 2 pairs contradict each other.")
    assert cells(panel.conflict.pairs) == [
        ["tula", "ˈtule", "ˈtuli", "L", "W"],
        ["kune", "ˈkuni", "ˈkune", "W", "L"],
    ]
    click_item(user, panel.conflict.sentences, 1)
    assert user.showing() == {"analysis", "tableau"} and user.panel("tableau").drawing.tableau.input == "kune"
    user.double_click_cell(panel.conflict.pairs, 1, 0)
    assert "editor" in user.showing()
    editor = user.panel("editor")
    assert editor.grid.currentIndex().data() == "ˈkune"

    user.click(editor.add_constraint)
    user.dialog()
    user.type("OneStep\n")
    for row in (2, 6):
        user.click_cell(editor.grid, row, len(editor.grid.sheet_model.columns) - 1)
        user.type("1\n")
    user.go_to("explain")
    user.wait(lambda: panel.current and panel.headline.text().startswith("The data are consistent"))
    assert "OneStep ≫ *Mid" in items(panel.arguments.conditions)


def test_a_line_of_the_diagram_shows_its_pairs_by_mouse_and_by_keyboard(user, opened):
    opened(from_ercs("A B <C> D", "WWLe", "eeWL", "eeWL"))
    arguments = ready(user, "analysis").arguments
    view = arguments.diagram.view
    assert items(arguments.conditions) == ["A or B ≫ <C>", "<C> ≫ D"]
    assert "one is enough" in arguments.diagram.key.text()

    user.click(
        view.viewport(), view.position(next(each for each in view.diagram.edges if each.erc == 1)).toPoint()
    )
    assert arguments.reason.text() == "<C> ≫ D: Each of these 2 pairs forces it."
    assert [row[0] for row in cells(arguments.pairs)] == ["in2", "in3"]
    user.press("Up")
    assert cells(arguments.pairs) == [["in1", "good1", "bad1", "W", "W", "L"]]
    assert len(view.lit) == 3

    user.choose(arguments.basis, "Most informative basis")
    assert items(arguments.conditions)[0] == "A or B ≫ <C>, D"
    user.click_cell(arguments.pairs, 0, 0)
    arguments.pairs.setFocus()
    user.press("Return")
    user.wait(user.workspace.panel("tableau").isVisible)


def test_the_diagram_is_saved_as_a_picture(user, tmp_path):
    user.open_example("subjects")
    diagram = ready(user, "analysis").arguments.diagram
    user.will_answer(tmp_path / "hasse.svg")
    user.click(diagram.save_button)
    user.wait((tmp_path / "hasse.svg").exists)
    assert "Drop-Top" in (tmp_path / "hasse.svg").read_text("utf-8")


def test_the_other_pages(user, opened, qtmodeltester):
    opened(from_ercs("A B C", "WLe", "Wee", "eee"))
    panel = ready(user, "analysis")
    assert "bad3 has the same marks as the winner" in panel.caveats.text()
    user.open_tab(panel.tabs, "Comparative Tableau")
    assert len(cells(panel.pairs)) == 3
    qtmodeltester.check(panel.pairs.model())
    user.choose(panel.which, "Losers with the winner’s marks")
    assert [row[2] for row in cells(panel.pairs)] == ["bad3"]
    user.choose(panel.which, "Skeletal basis")
    user.click_cell(panel.pairs, 0, 0)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "ERC\tA\tC\tB\n1\tW\t\tL\n"
    user.open_tab(panel.tabs, "Bounded Candidates (1)")
    assert cells(panel.bounded) == [["in2", "bad2", "Simple", "good2"]]
    user.open_tab(panel.tabs, "Unneeded Constraints (2)")
    user.double_click_cell(panel.idle, 1, 0)
    assert user.panel("editor").grid.currentIndex().data() == "C"


def test_overt_data_follow_the_learned_grammar(user):
    user.open_example("metrical-stress")
    panel = ready(user, "analysis")
    assert "the ranking that fits best" in panel.caveats.text()
    user.run_to_end("best-fit")
    user.wait(lambda: "parses that the current grammar chooses" in panel.caveats.text())


def test_a_hidden_panel_waits_until_it_is_shown(user, opened):
    opened(from_ercs("A B", "WL"))
    panel = ready(user, "analysis")
    earlier = panel.analysis
    user.go_to("learn")
    assert not panel.isVisible()
    user.controller.edit("Fix", lambda document: replace(document, fixed=((1, 0),)))
    user.qtbot.wait(300)
    assert panel.analysis is earlier
    assert "the fixed rankings conflict with 1 pair" in ready(user, "analysis").headline.text()


def test_a_language_is_found_by_its_outputs_and_becomes_the_target(user):
    user.open_example("cv-syllables")
    panel = ready(user, "typology")
    assert panel.headline.text().startswith("12 languages from 120 rankings")
    for input, output in (("V", ".V."), ("CVC", ".CVC.")):
        user.choose(panel.filter.input, input)
        user.choose(panel.filter.output, output)
    assert "V → .V.; CVC → .CVC." in panel.matching.text()
    ((number, *_),) = cells(panel.languages)[:1]
    user.wait(lambda: "Parse ≫" in panel.diagram.view.accessibleDescription())

    user.click(panel.target_button)
    user.wait(lambda: panel.current and cells(panel.languages)[0][0] == f"{number} ✓")
    assert ("VCVC", ".V.CVC.", 1) in user.controller.document.entries
    user.click(panel.filter.clear_button)
    assert len(cells(panel.languages)) == 12
    assert panel.about.text().startswith(f"Language {number}:")
    user.run_to_end()
    assert user.controller.step.outcome.converged


def test_the_rich_base_and_the_t_order(user):
    user.open_example("cv-syllables")
    panel = ready(user, "typology")
    user.choose(panel.inputs, "Every input up to length 2")
    user.wait(lambda: panel.headline.text().startswith("11 languages"))
    user.open_tab(panel.tabs, "T-order")
    assert ["V", "⟨V⟩", "VV", "⟨VV⟩"] in cells(panel.implications)


def test_a_large_typology_can_be_cancelled_and_is_sampled_past_its_cap(user, opened):
    opened(independent(30))
    panel = user.panel("typology")
    user.wait(lambda: "of the memory cap" in panel.placeholder.text())
    user.click(panel.cancel_button)
    assert panel.placeholder.text() == "Cancelled."
    assert panel.again_button.isVisible()
    user.click(panel.again_button)
    user.wait(lambda: panel.current)
    assert panel.headline.text().startswith(
        "A sample: 10,000 languages from 10,000 random rankings. About 0%"
    )
    assert cells(panel.implications) == [] and "only a sample" in panel.about_implications.text()
    for place in range(20):
        user.choose(panel.filter.input, panel.filter.input.itemText(place))
        user.choose(panel.filter.output, panel.filter.output.itemText(1))
    assert panel.matching.text().endswith("can occur together, though no language of the sample has them.")
    user.choose(panel.theory, "Harmonic Grammar")
    user.wait(lambda: panel.smaller_button.isVisible())
    assert "too large" in panel.placeholder.text() and panel.memory.isVisible()


@pytest.mark.parametrize("name", ["analysis", "typology"])
def test_an_empty_project_says_what_to_do(user, opened, name):
    opened(from_ercs("A"))
    assert user.panel(name).placeholder.text().startswith("Add constraints, inputs and candidates")


def test_two_sets_of_constraints_are_compared(user, opened):
    opened(from_ercs("A B C", "WLe", "eWL"))
    panel = ready(user, "typology")
    user.open_tab(panel.tabs, "Compare")
    comparison = panel.comparison
    assert comparison.placeholder.text().startswith("Untick constraints")
    user.click_cell(comparison.sets[1].view, 2, 0)
    user.wait(lambda: comparison.current)
    assert cells(comparison.languages) == [
        ["First only", "2", "0", "good1", "bad2"],
        ["First only", "1", "0", "bad1", "bad2"],
        ["Both", "2", "1", "bad1", "good2"],
        ["Both", "1", "1", "good1", "good2"],
    ]
    user.click(comparison.sets[1].none_button)
    user.wait(lambda: "at least one constraint in each" in comparison.placeholder.text())


def test_smaller_sets_can_be_compared_when_the_whole_typology_is_refused(user, opened):
    opened(independent(14))
    panel = user.panel("typology")
    user.choose(panel.theory, "Harmonic Grammar")
    user.wait(panel.smaller_button.isVisible)
    user.click(panel.smaller_button)
    for ticks, kept in zip(panel.comparison.sets, (0, 1), strict=True):
        user.click(ticks.none_button)
        user.click_cell(ticks.view, kept, 0)
    user.wait(lambda: panel.comparison.current)
    assert [row[0] for row in cells(panel.comparison.languages)] == ["First only", "Second only"]


def test_harmonic_grammar_adds_languages_and_shows_their_weights(user, opened):
    opened(gang_effect())
    panel = ready(user, "typology")
    assert panel.headline.text() == "2 languages from 2 rankings. None fits the data."
    assert not panel.weights.isVisible()
    user.choose(panel.theory, "Harmonic Grammar")
    user.wait(lambda: panel.current)
    assert panel.headline.text() == (
        "3 languages in HG: 2 in OT too, from 2 rankings, and 1 only in HG. Only weights fit the data."
    )
    assert cells(panel.languages) == [
        ["1", "OT and HG", "1", "bad", "badz"],
        ["2", "OT and HG", "1", "bat", "bats"],
        ["3 ✓", "HG only", "0", "bad", "bats"],
    ]
    tints = [panel.languages.model().index(row, 0).data(Qt.ItemDataRole.BackgroundRole) for row in range(3)]
    assert [each is not None for each in tints] == [False, False, True]

    user.click_cell(panel.languages, 1, 0)
    assert cells(panel.weights) == [["<Voice>", "2"], ["Ident", "1"]]
    user.wait(lambda: panel.diagram.view.accessibleDescription() == "<Voice> ≫ Ident")
    assert panel.weights.isVisible() and panel.diagram.isVisible()
    user.click_cell(panel.languages, 2, 0)
    assert panel.about.text().startswith("Language 3: HG only, no ranking, fits the data.")
    assert cells(panel.weights) == [["Ident", "3"], ["<Voice>", "2"]]
    assert not panel.diagram.isVisible()
    assert panel.weights.height() > panel.languages.height()

    user.choose(panel.theory, "Optimality Theory")
    user.wait(lambda: panel.current)
    assert cells(panel.languages) == [["1", "1", "bad", "badz"], ["2", "1", "bat", "bats"]]
    assert panel.diagram.isVisible() and not panel.weights.isVisible()


def test_a_language_of_weights_is_filtered_copied_and_made_the_target(user, opened):
    document = gang_effect()
    opened(
        replace(document, tableaux=tuple(each.attested(0 * each.frequencies) for each in document.tableaux))
    )
    panel = ready(user, "typology")
    user.choose(panel.theory, "Harmonic Grammar")
    user.wait(lambda: panel.current)
    user.choose(panel.filter.output, "bad")
    assert (
        "2 languages, from 50.0% of the rankings. Of these languages, 1 is only in HG."
        in panel.matching.text()
    )
    user.click_cell(panel.languages, 1, 0)
    user.press("Ctrl+C")
    assert (
        QApplication.clipboard().text() == "Language\tTheory\tRankings\tbad\tbadz\n3\tHG only\t0\tbad\tbats\n"
    )
    user.click(panel.target_button)
    user.wait(lambda: shown(user, "choose a learner of weights"))
    user.wait(lambda: panel.current and cells(panel.languages)[1][0] == "3 ✓")
    user.open_tab(panel.tabs, "T-order")
    assert cells(panel.implications) == [["bad", "bat", "badz", "bats"], ["badz", "badz", "bad", "bad"]]
    user.open_tab(panel.tabs, "Compare")
    user.click_cell(panel.comparison.sets[1].view, 1, 0)
    user.wait(lambda: panel.comparison.current)
    assert ["First only", "0", "0", "bad", "bats"] in cells(panel.comparison.languages)

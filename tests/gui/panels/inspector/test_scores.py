"""The test suite's treebank and minimal pairs, and the editor's sheets for pairs and for what is innate."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.frame.test_files import drop
from tests.gui.panels.inspector.seen import account, parse, sheet, verdict
from tests.gui.seen import cells, filled, message, plotted
from tests.syntax_samples import ONE_WRONG, PAIRS, RIGHT, conllu, project
from workbench.formats import project_file
from workbench.project.session import Session


@pytest.fixture
def user(user):
    """The project's grammar is in force, and lies on no timeline."""
    user.window.show_session(Session(replace(project(), position=0)))
    (user.folder / "trees.conllu").write_text(conllu(RIGHT) + conllu(ONE_WRONG))
    (user.folder / "pairs.tsv").write_text(PAIRS)
    return user


def scored(user, name):
    page = getattr(user.panel("suite"), name)
    user.wait(lambda: page.isVisible() and not page.busy and cells(page.table))
    return page


def test_a_treebank_is_scored_by_relation_and_leads_to_the_wrong_heads(user):
    suite = user.panel("suite")
    user.open_tab(suite.tabs, "Treebank")
    user.will_answer(user.folder / "trees.conllu")
    user.click(suite.treebank.load)
    page = scored(user, "treebank")
    rows = cells(page.table)
    assert (rows[0], rows[-1]) == (["all", "9", "88.9%"], ["baseline", "9", "22.2%"])
    assert user.controller.document.training == project().training
    user.click(page.copy_table)
    assert QApplication.clipboard().text().startswith("Relation\tWords\tHeads right\nall\t9\t88.9%\n")
    user.click_cell(page.table, rows.index(["aux", "2", "100.0%"]), 0)
    assert page.sentences.isVisible() and page.sentences.lines() == []
    user.click(page.back)
    user.click_cell(page.table, rows.index(["det", "1", "0.0%"]), 0)
    assert [line[:3] for line in page.sentences.lines()] == [
        ("John will kiss the boy .", False, "1 wrong head")
    ]
    user.click_cell(page.sentences, 0, 0)
    assert "the (4) boy (5) kiss (3) det" in account(user)
    user.click(page.back)
    user.click(page.remove)
    assert page.empty.isVisible()
    user.menu("Edit", "Undo Remove Treebank")
    assert cells(scored(user, "treebank").table) == rows


def test_a_file_with_no_trees_is_refused(user):
    (user.folder / "bare.conllu").write_text(conllu("Sue/_/_ will/_/_"))
    user.will_answer(user.folder / "bare.conllu")
    user.pick(user.panel("editor").more, "Import Treebank")
    assert "no trees" in message(user) and not user.controller.document.treebank


@pytest.mark.parametrize("way", ["drop", "open", "load", "import"])
def test_a_table_of_pairs_joins_the_open_project_whichever_way_it_comes(user, way):
    path = user.folder / "pairs.tsv"
    if way == "drop":
        drop(user, path)
    elif way == "import":
        user.will_answer(path)
        user.pick(user.panel("editor").more, "Import Minimal Pairs")
    else:
        user.will_answer(path)
        user.press("Ctrl+O" if way == "open" else "Ctrl+D")
    user.wait(lambda: user.controller.document.pairs)
    rows = [["all", "4", "62.5%"], ["order", "2", "100.0%"], ["<b>odd", "2", "25.0%"]]
    assert cells(scored(user, "pairs").table) == rows
    assert (
        user.controller.grammar == project().learned and "4 minimal pairs" in user.window.banner.label.text()
    )


def test_a_phenomenon_leads_to_its_pairs_and_their_scores(user):
    drop(user, user.folder / "pairs.tsv")
    user.wait(lambda: user.controller.document.pairs)
    page = scored(user, "pairs")
    user.click_cell(page.table, 0, 0)
    assert len(page.sentences.lines()) == 8
    user.click(page.only_wrong)
    good, bad, tied, _ = page.sentences.lines()
    assert (good.text, bad.text) == ("Sue the will see Mary the.", "*Sue will see Mary.")
    assert tied.remark == f"tied, {bad.remark}"
    user.click_cell(page.sentences, 1, 0)
    assert f"Score: {bad.remark}." in account(user)


def test_typed_and_pasted_pairs_are_scored_at_the_cursor_and_plotted(user):
    grid = sheet(user, "Pairs")
    user.click_cell(grid, 0, 0)
    user.type("Sue will see Mary.\t*Sue the will see Mary the.\n")
    QApplication.clipboard().setText(PAIRS)
    user.press("Ctrl+V")
    assert (
        filled(grid)[0] == ["Sue will see Mary.", "Sue the will see Mary the.", ""] and len(filled(grid)) == 5
    )
    user.run_to_end("careful")
    plots = user.panel("plots")
    user.wait(lambda: plots.charts)
    user.open_tab(plots.tabs, "Sample scores")
    assert plotted(user, "minimal pairs, right")[-1] == pytest.approx(70)
    user.open_tab(user.panel("suite").tabs, "Pairs")
    page = scored(user, "pairs")
    user.click_cell(page.table, 0, 0)
    learned = page.sentences.lines()[0].remark
    user.transport("restart")
    assert scored(user, "pairs").sentences.lines()[0].remark != learned


def test_a_schema_is_switched_off_and_repriced_without_losing_the_grammar(user):
    parse(user, "Will Mary kiss John?")
    before = account(user)
    grid, editor = sheet(user, "Innate"), user.panel("editor")
    row = [each[0] for each in filled(grid)].index("Auxiliary inversion")
    user.click_cell(grid, row, 1)
    assert verdict(user)[1] == "✗ Rejected" and "• S: switch" in editor.explanation.toPlainText()
    assert project_file.loads(project_file.dumps(user.controller.document)).revisions.off == {
        "Auxiliary inversion"
    }
    user.press("Ctrl+Z")
    assert account(user) == before
    user.click_cell(grid, row, 2)
    user.type("9\n")
    assert filled(grid)[row][2].startswith("9 (was ")
    assert verdict(user)[1] == "✓ Accepted" and account(user) != before
    user.click(editor.restore)
    assert account(user) == before and not editor.restore.isEnabled()
    bar = editor.tabs.tabBar()
    assert bar.tabRect(bar.count() - 1).right() <= editor.width()
    user.look("innate")

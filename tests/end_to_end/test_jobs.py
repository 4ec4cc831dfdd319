"""The six jobs of the manual, each from the start page to its result. All the data are model-written."""

import csv
from itertools import product

import docx
import openpyxl
from PySide6.QtWidgets import QApplication

from tests.core.ot.phonotactics.languages import sibilant_harmony
from tests.gui.export.test_export_menu import shown
from tests.gui.frame.test_files import drop
from tests.gui.frame.test_presentation import present
from tests.gui.panels.inspector.seen import account, parse, tree, verdict
from tests.gui.panels.test_derivations import chain
from tests.gui.panels.test_models import grid, tick
from tests.gui.panels.test_words import add_from_library
from tests.gui.seen import caption, cells, strata
from tests.syntax_samples import RIGHT, conllu

CATALAN = """gloss\tmasculine\tfeminine
blind\tsek\tseɡə
dry\tsɛk\tsɛkə
grey\tɡris\tɡrizə
big\tɡrɔs\tɡrɔsə
wolf\tʎop\tʎobə
soaked\tʃop\tʃopə
mute\tmut\tmudə
whole\ttot\ttotə
bad\tmal\tmalə
friend\təmik\təmiɡə
rich\t\trikə
"""


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.click(user.window.start_page.buttons["paste"])
    user.wait(lambda: user.workspace)


def dropped(user, path):
    drop(user, path)
    user.wait(lambda: user.workspace)


def test_a_problem_set_from_pasted_paradigms_to_a_word_handout(user, tmp_path):
    paste(user, CATALAN)
    user.run_to_end()
    user.look("1-learned")
    assert strata(user) == [["*FinalVoice"], ["Ident(voice)"]]
    user.go_to("data")
    editor = user.panel("editor")
    assert cells(editor.grid)[10][:3] == ["rich", "rik", "rikə"]
    user.open_tab(editor.tabs, "Lexicon")
    user.look("2-lexicon")
    user.will_answer(tmp_path / "lexicon")
    user.menu("File", "Export", "This Table", "Lexicon", "Export as Word")
    user.wait(lambda: shown(user, "Exported lexicon.docx"))
    assert [cell.text for cell in docx.Document(tmp_path / "lexicon.docx").tables[0].rows[3].cells][:2] == [
        "blind",
        "seɡ",
    ]

    user.menu("File", "Export", "Tableaux for a Paper")
    dialog = user.dialog()
    user.click(dialog.choices.hasse)
    user.wait(lambda: dialog.current)
    dialog.grab().save(str(tmp_path / "3-export.png"))
    user.will_answer(tmp_path / "handout")
    user.click(dialog.export_button)
    user.wait(lambda: shown(user, "Exported handout.docx"))
    handout = docx.Document(tmp_path / "handout.docx")
    assert [cell.text for cell in handout.tables[0].rows[0].cells][-2:] == ["*FinalVoice", "Ident(voice)"]
    assert handout.paragraphs[-1].text.startswith("What the data require of a ranking")


def test_an_excel_maxent_sheet_to_a_table_of_compared_models(user, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Input", "Output", "Count", "*CC#", "*CC#C", "Max", "Max-Past", "H", "eH", "Z", "P"])
    book.active.append([None, None, None, 1.5, 0.8, 2.1, 0.9])
    for input, (before, past, kept, lost) in {
        "west end": (0, 0, 70, 30),
        "west side": (1, 0, 30, 70),
        "missed out": (0, 1, 88, 12),
        "missed me": (1, 1, 55, 45),
    }.items():
        row = book.active.max_row + 1
        for at, cell in (
            (row, [input, f"{input} (t)", kept, 1, before, 0, 0]),
            (row + 1, [None, f"{input} (∅)", lost, 0, 0, 1, past]),
        ):
            book.active.append(
                [
                    *cell,
                    f"=SUMPRODUCT(D$2:G$2,D{at}:G{at})",
                    f"=EXP(-H{at})",
                    f"=I{row}+I{row + 1}",
                    f"=I{at}/J{at}",
                ]
            )
    book.save(path := tmp_path / "deletion.xlsx")
    dropped(user, path)
    user.look("1-opened")
    assert sorted(each.name for each in user.controller.document.constraints) == [
        "*CC#",
        "*CC#C",
        "Max",
        "Max-Past",
    ]
    user.run_to_end()
    user.look("2-weights")
    user.go_to("models")
    models = user.panel("models")
    grid(user, models)
    tick(user, models, 3, 1)
    found = grid(user, models)
    user.look("3-models")
    assert float(found["All constraints"]["AIC"]) < float(found["Without Max-Past"]["AIC"]) - 10
    user.will_answer(tmp_path / "models.docx")
    user.pick(models.compare.export, "Models side by side", "Export as Word")
    user.wait((tmp_path / "models.docx").exists)
    heads = [cell.text for cell in docx.Document(tmp_path / "models.docx").tables[0].rows[0].cells]
    assert heads[1:] == ["All constraints", "Without Max-Past"]


def test_a_word_list_to_scored_nonce_words(user, tmp_path):
    (path := tmp_path / "words.txt").write_text("\r\n".join(sibilant_harmony(400)), "utf-8-sig", newline="")
    dropped(user, path)
    user.run_to_end()
    user.look("1-learned")
    user.go_to("test")
    panel = user.panel("scores")
    user.look("2-no-words")
    nonces = "word,label\nsatasa,legal\nʃataʃa,legal\nsataʃa,illegal\nʃatasa,illegal\n"
    (path := tmp_path / "nonce.csv").write_text(nonces, "utf-8")
    user.will_answer(path)
    user.click(panel.load)
    user.wait(lambda: panel.current and len(cells(panel.results.table)) == 4)
    user.look("3-scored")
    assert "(AUC) is 1.0000 for the grammar" in panel.agreement.summary.text()
    user.will_answer(tmp_path / "scores")
    user.menu("File", "Export", "This Table", panel.results.table.accessibleName(), "Export as CSV")
    user.wait(lambda: shown(user, "Exported scores.csv"))
    rows = list(csv.DictReader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines()))
    harmony = {each["Word"]: float(each["Harmony"]) for each in rows}
    assert harmony["satasa"] > harmony["sataʃa"] + 3


def test_an_opaque_pattern_to_a_derivation(user, tmp_path):
    """A consonant is palatal before an i, even one that has since been lost."""
    paste(user, "input\toutput\npas+i\tpaʃ\npas\tpas\npas+a\tpasa\npas+im\tpaʃim\npat+i\tpat\n")
    add_from_library(user, user.panel("editor"), "*si", "*i#", "Ident(anterior,distributed)", "Max")
    user.run_to_end()
    user.look("1-parallel")
    assert caption(user).startswith("No ranking fits") and "try Stratal OT" in caption(user)
    user.choose(user.workspace.transport.theory, "Stratal OT")
    user.run_to_end()
    user.look("2-levels")
    assert caption(user).startswith("Learned") and [each[1] for each in chain(user)] == ["paʃi", "paʃ"]
    user.menu("File", "Export", "This Derivation", "Copy for Word")
    assert all(each in QApplication.clipboard().mimeData().html() for each in ("Stem level", "Word level"))


def test_a_chat_file_to_scored_trees(user, tmp_path):
    phrases = {
        "Sue": "n:prop|Sue",
        "Mary": "n:prop|Mary",
        "the dog": "det:art|the n|dog",
        "a cat": "det:art|a n|cat",
    }
    lines = ["@UTF8", "@Begin", "@Languages:\teng", "@Participants:\tMOT Mother"]
    for verb, one, other in product(("see", "help"), phrases, phrases):
        lines += [
            f"*MOT:\t{one} will {verb} {other} .",
            f"%mor:\t{phrases[one]} mod|will v|{verb} {phrases[other]} .",
        ]
    (path := tmp_path / "home.cha").write_text("\n".join([*lines, "@End", ""]), "utf-8")
    dropped(user, path)
    user.run_to_end()
    parse(user, "A dog will help the cat.")
    user.look("1-parsed")
    assert verdict(user)[1] == "✓ Accepted" and "Score" in account(user)
    assert tree(user) == "[S [NP [Det A] [N dog]] [VP [Aux will] [V help] [NP [Det the] [N cat]]]]"

    (path := tmp_path / "gold.conllu").write_text(conllu(RIGHT), "utf-8")
    suite = user.panel("suite")
    user.open_tab(suite.tabs, "Treebank")
    user.will_answer(path)
    user.click(suite.treebank.load)
    user.wait(lambda: not suite.treebank.busy and cells(suite.treebank.table))
    user.look("2-scored")
    assert cells(suite.treebank.table)[0] == ["all", "4", "100.0%"]
    user.will_answer(tmp_path / "trees")
    user.menu("File", "Export", "All Trees", "CoNLL-U")
    user.wait(lambda: shown(user, "Exported trees.conllu"))
    assert "# score = " in (tmp_path / "trees.conllu").read_text("utf-8")


def test_a_class_on_a_projector(user):
    user.open_example("cv-syllables")
    present(user)
    user.press("PgDown")
    user.wait(lambda: user.window.session.position == 1)
    assert len(strata(user)) == 2 and user.showing() == {"tableau"}
    user.look("1-demotion")
    user.press("Escape")
    user.window.resize(1366, 740)

    user.open_example("coda-onset")
    present(user)
    user.press("End")
    user.wait(lambda: user.controller.at_end)
    user.look("2-derivation")
    view = user.panel("tableau").chain
    assert view.line.text() == "/patka/ → paHka → paka"
    assert view.line.fontMetrics().height() > 1.5 * user.window.fontMetrics().height()
    for _ in view.links:
        user.press("PgDown")
    assert view.remarks[2].text().startswith("Convergence") and not view.remarks[2].visibleRegion().isEmpty()
    user.press("Tab")
    assert view.line.text() == "/pakta/ → paHta → pata"

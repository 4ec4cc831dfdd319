"""Tableaux and trees for publication."""

from dataclasses import replace
from html.parser import HTMLParser

import docx
import numpy as np
import pytest

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.tableau import TypedTableau
from workbench.core.parsifal.parser.trees import Tree
from workbench.formats import export, open_file
from workbench.formats.writers.printed import all_printed
from workbench.formats.writers.trees import forest_document
from workbench.project.examples import example_path
from workbench.render.tableau import MOST_ROWS, View

NAMES = ["*A_&#%", "[+v]{x}", "=Align$^~\\"]
AWKWARD = OtDocument(
    constraints=tuple(map(Constraint, NAMES)),
    tableaux=(
        TypedTableau.of("ʃəŋ", ["*<C>", "=la--ing", "[⟨ɛ⟩□]"], [[2, 0, 0], [0, 0, 1], [0, 1, 1]], [0, 1, 0]),
    ),
    start=Ranking(Hierarchy((0, 1, 1))),
)
CELLS = [
    ["", "/ʃəŋ/", *NAMES],
    ["☞✓", "=la--ing", "", "", "*"],
    ["", "[⟨ɛ⟩□]", "", "*!", "*"],
    ["", "*<C>", "*!*", "", ""],
]


class Cells(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.rows, self.styles, self.inside = [], [], False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.inside = tag in {"td", "th"}
        if tag == "tr":
            self.rows.append([])
        elif self.inside:
            self.rows[-1].append("")
            self.styles.append(dict(attributes)["style"])

    def handle_endtag(self, tag):
        self.inside = False

    def handle_data(self, text):
        if self.inside:
            self.rows[-1][-1] += text


def test_html(tmp_path):
    export(AWKWARD, path := tmp_path / "a.html")
    cells = Cells(path.read_text(encoding="utf-8"))
    assert cells.rows == CELLS
    assert ["border-left:1px dotted" in style for style in cells.styles[2:5]] == [False, False, True]
    assert ["background" in style for style in cells.styles[-3:]] == [False, True, True]


def test_word(tmp_path):
    export(AWKWARD, path := tmp_path / "a.docx")
    [table] = docx.Document(path).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == CELLS
    assert ["w:shd" in cell._tc.xml for cell in table.rows[-1].cells[2:]] == [False, True, True]


@pytest.mark.parametrize("grammar", [AWKWARD.start, Weights((3, 2, -1), "maxent")])
def test_latex_compiles_and_prints_what_was_typed(tmp_path, typeset, grammar):
    export(replace(AWKWARD, start=grammar), path := tmp_path / "a.tex")
    text = typeset(path)
    assert [each for each in (*NAMES, "/ʃəŋ/", "=la--ing", "*<C>", "ɛ") if each not in text] == []


def test_forest_compiles(tmp_path, typeset):
    tree = Tree(
        "S",
        (Tree("NP", (Tree("N", word="a,b=[ʃ]_&"),), index=1), Tree("NP", word="t", null="NP-trace", index=1)),
    )
    (path := tmp_path / "a.tex").write_bytes(forest_document([("100% #1", tree)]))
    text = typeset(path)
    assert "a,b=[ʃ]_&" in text and "100% #1" in text


def test_a_large_tableau_is_cut_to_the_page_and_keeps_its_winner():
    marks = np.outer(np.arange(100), np.arange(50) % 2)
    tableau = TypedTableau.of("a", list(map(str, range(100))), marks, np.arange(100) == 99)
    constraints = tuple(Constraint(f"C{at}") for at in range(50))
    document = OtDocument(
        constraints=constraints, tableaux=(tableau,), start=Ranking(Hierarchy(tuple(range(50))))
    )
    (first, second), notes = all_printed(document, View())
    assert (len(first.lines), first.lines[-1][:2]) == (MOST_ROWS, ("✓", "99"))
    assert [each.text for each in (*first.headings, *second.headings)] == [f"C{at}" for at in range(1, 50, 2)]
    assert second.remark == "Not shown: 60 less harmonic candidates and 25 constraints with no marks here."
    assert "at most 40 candidates" in notes[0]


def test_trees_need_a_grammar(tmp_path):
    document, path = open_file(example_path("switch-rule")).document, tmp_path / "trees.txt"
    with pytest.raises(InputError, match="run the learner first"):
        export(replace(document, start=None), path)
    steps = list(document.learn())
    learned = replace(document, learned=document.grammar_at(steps, len(steps)))
    export(learned, path)
    assert (
        path.read_text("utf-8").splitlines()[0]
        == learned.parser().parse(document.training[0]).tree.bracketing()
    )

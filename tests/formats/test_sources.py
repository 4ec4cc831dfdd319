"""Tableaux in Markdown, LaTeX, Word and web pages, and on the clipboard."""

import docx
import pytest

from tests.formats.samples import contents
from workbench import api
from workbench.core.errors import InputError
from workbench.formats import open_file, open_text
from workbench.formats.choices import Choices, doubts_in
from workbench.formats.sources import Pasted

TAK = ("/tak/", [("tak", 0, [1, 0]), ("ta", 1, [0, 2])])
MARKDOWN = """# Handout

|   | /tak/ | NoCoda | **Max** |
|---|:--|:-:|:-:|
| a. | tak | *! | |
| ☞ b. | **ta** | | ** |

Some prose | with a bar.

| | /pim/ | Max | NoCoda |
|-|-|-|-|
| a. | pim | | *!* |
| ☞ b. | _pi_ | \\* | |

| /a/ | Onset |
|-|-|
| a | * |
"""


def test_a_documents_tableaux_with_the_same_constraints_are_read_together():
    document, notes = open_text(MARKDOWN)
    assert contents(document) == [TAK, ("/pim/", [("pim", 0, [2, 0]), ("pi", 1, [0, 1])])]
    assert "“Tables 1, 2”, and not “Table 3”" in doubts_in(notes)[0]
    assert open_file(Pasted(MARKDOWN), Choices(sheet="table 3")).document.constraints[0].name == "Onset"


def test_latex_is_read_as_it_prints():
    document = open_text(
        r"""\begin{tabular}{|rrl||c:c|}\hline
        \multicolumn{3}{|c||}{/\textipa{tAk@}/} & \textsc{No-Coda} & {\sc Max}-$\mu$ \\ \hline\hline
        a. & & \textipa{"tAk} & $\ast$! & \cellcolor{lightgray} \\ \cline{1-3} % a comment & more
        b. & \ding{43} & t\'a\textschwa{} & & \cellcolor[gray]{0.8}** \\[2pt] \hline
        c. & & t\mine & *!* & *\\
        \end{tabular}"""
    ).document
    assert [each.name for each in document.constraints] == ["No-Coda", "Max-μ"]
    assert contents(document) == [
        ("/tɑkə/", [("ˈtɑk", 0, [1, 0]), ("táə", 1, [0, 2]), (r"t\mine", 0, [2, 1])])
    ]


@pytest.mark.parametrize(("preamble", "form"), [("", "təp"), (r"\usepackage[notipa]{ot-tableau}", "t@p")])
def test_ot_tableau_uses_tipas_shorthand_unless_told_not_to(preamble, form):
    body = (
        r"\inp{/tap/} \const{*a} \const*{Id} \cand{tap} \vio{*!} \vio{} \cand[\Optimal]{t@p} \vio{} \vio{*}"
    )
    document = open_text(rf"{preamble}\begin{{tableau}}{{c|c}}{body}\end{{tableau}}").document
    assert contents(document) == [("/tap/", [("tap", 0, [1, 0]), (form, 1, [0, 1])])]


def test_word_with_a_merged_cell_and_a_hand_in_wingdings(tmp_path):
    written = docx.Document()
    table = written.add_table(3, 4)
    for row, cells in enumerate(
        [["/tak/", "", "NoCoda", "Max"], ["", "tak", "*!", ""], ["", "ta", "", "**"]]
    ):
        for column, text in enumerate(cells):
            table.cell(row, column).text = text
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(2, 0).paragraphs[0].add_run("F").font.name = "Wingdings"
    written.save(tmp_path / "a.docx")
    assert contents(open_file(tmp_path / "a.docx").document) == [TAK]


def test_a_word_document_with_no_table_may_hold_sentences(tmp_path):
    written = docx.Document()
    written.add_paragraph("(1) The dog slept.")
    written.save(tmp_path / "a.docx")
    assert open_file(tmp_path / "a.docx").document.training[0].text == "The dog slept."


def test_a_table_copied_in_word_is_read_from_its_markup():
    html = (
        '<html xmlns:w="urn:schemas-microsoft-com:office:word"><table>'
        "<tr><td colspan=2><p>/tak/</p><td><p>NoCoda</p><td>Max<tr><td><td>tak<td>*!<td>&nbsp;"
        "<tr><td><span style='font-family:Wingdings'>F</span><td>ta<td><td>**</table>"
    )
    assert contents(open_file(Pasted("/tak/\tNoCoda\tMax\n\ttak\t*!\nF\tta\t\t**", html)).document) == [TAK]


@pytest.mark.parametrize("extension", [".tex", ".docx", ".html"])
@pytest.mark.parametrize("example", ["subjects", "variation"])
def test_printed_tableaux_come_back(tmp_path, extension, example):
    def marks(document):
        labels = [each.label for each in document.constraints]
        return {
            (form, label): count
            for each in document.tableaux
            for form, row in zip(each.forms, each.violations.tolist(), strict=True)
            for label, count in zip(labels, row, strict=True)
        }

    learned = api.learn(api.load(example)).project
    api.save(learned, tmp_path / f"a{extension}")
    back = open_file(tmp_path / f"a{extension}").document
    assert marks(back) == marks(learned)
    assert {each.form for each in back.problem.data} == {each.form for each in learned.problem.data}


@pytest.mark.parametrize(
    "text", [r"\begin{tabular}{c} \end{tabular}", r"\begin{tableau}{c} \vio{", "<table></table>", "|-|-|"]
)
def test_a_document_with_nothing_in_its_tables_is_refused(text):
    with pytest.raises(InputError):
        open_text(text)

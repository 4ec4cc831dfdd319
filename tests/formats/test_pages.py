"""The choices for a paper, the Hasse diagram in documents, Typst, and plain tables."""

import csv
from dataclasses import replace

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.systems import from_ercs, named_table, problems
from tests.formats.test_documents import AWKWARD, NAMES
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.formats import export
from workbench.formats.catalogue import TABLE_WRITERS
from workbench.formats.writers import write_table
from workbench.formats.writers.plain_table import PlainTable
from workbench.formats.writers.printed import all_printed, printed
from workbench.render.small_capitals import spans
from workbench.render.tableau import MOST_CHOSEN_ROWS, Drawing, View

CODAS = replace(
    named_table(
        "Max Dep NoCoda", {"pat": {"pat": [0, 0, 1], "pa": [1, 0, 0], "pata": [0, 1, 0], "a": [2, 0, 0]}}
    ),
    start=Ranking(Hierarchy((0, 1, 2))),
)
MARKUP = ['#x *a* _b_ $c$ <C> //d \\n "e"', "@f `g` ~h -- 'i' [j] = k"]
EVERYTHING = View(combination=True, lettered=True, small_capitals=True, hasse=True)


def only_table(view, document=CODAS):
    [table], _ = all_printed(document, view)
    return table


def texts(table):
    return [[line.signs, line.form, *(text for text, _ in line.cells)] for line in table.lines]


def test_the_combination_format_with_lettered_contenders():
    table = only_table(View(combination=True, lettered=True, contenders=True))
    assert texts(table) == [
        ["a. ☞✓", "pat", "", "", "*"],
        ["b.", "pata", "", "*! W", "L"],
        ["c.", "pa", "*! W", "", "L"],
    ]
    assert table.remark == "Not shown: 1 other candidate."


def test_a_page_says_that_it_lacks_a_fatal_mark_or_the_optimum():
    table = only_table(View(columns=frozenset({0, 2}), rows={0: frozenset({1, 2})}))
    assert texts(table) == [["", "pata", "", ""], ["", "pa", "*!", ""]]
    assert table.remark == (
        "Not shown: 2 other candidates and 1 constraint. ☞ belongs to pat. "
        "The columns left out hold fatal marks of pata, under Dep."
    )
    weighted = replace(CODAS, start=Weights((3, 2, 1), "hg"))
    assert "The figures count every constraint." in only_table(View(columns=frozenset({0})), weighted).remark


@given(problems(), st.data())
def test_what_is_left_of_a_tableau_is_as_it_was_in_the_whole(problem, data):
    size, length = len(problem.constraints), len(problem.tableaux[0])
    levels = data.draw(st.tuples(*[st.integers(0, 2)] * size))
    columns = data.draw(st.frozensets(st.integers(0, size - 1), min_size=1))
    rows = data.draw(st.frozensets(st.integers(0, length - 1), min_size=1))
    drawing = Drawing(problem, 0, Ranking(Hierarchy(levels)))
    [whole], [part] = printed(drawing), printed(drawing, View(columns=columns, rows={0: rows}))
    places = [place for place, each in enumerate(drawing.columns) if each.constraint in columns]
    kept = [line for line in whole.lines if int(line.form[1:]) in rows]
    assert part.lines == [line._replace(cells=[line.cells[each] for each in places]) for line in kept]
    strata = [levels[drawing.columns[each].constraint] for each in places]
    assert [each.solid for each in part.headings] == [
        a != b for a, b in zip([None, *strata], strata, strict=False)
    ]
    assert ("fatal marks" in part.remark) == (str(kept).count("!") > str(part.lines).count("!"))


def test_a_long_tableau_goes_on_below_and_its_letters_with_it():
    document = named_table("A", {"x": {f"c{row}": [row] for row in range(60)}})
    (first, second), _ = all_printed(document, View(lettered=True, most_rows=MOST_CHOSEN_ROWS))
    assert (first.remark, second.remark) == ("Continued below.", "")
    assert [line.signs for line in (*first.lines, *second.lines)][25::17] == ["z.", "aq.", "bh."]
    assert len(only_table(View(most_rows=1), document).lines) == 1


@pytest.mark.parametrize("view", [View(tableaux=()), View(columns=frozenset()), View(rows={0: frozenset()})])
def test_nothing_chosen_is_refused(view):
    with pytest.raises(InputError, match="choose at least one"):
        all_printed(CODAS, view)


def test_small_capitals_leave_segments_alone():
    names = "Ident(voice) *ŋ *[g] *VrV NoCoda Align-σ"
    assert [text for text, small in spans(names, True) if small] == ["Ident", "NoCoda", "Align"]
    assert spans(names, False) == [(names, False)]


@pytest.mark.parametrize("grammar", [AWKWARD.start, Weights((3, 2, -1), "maxent")])
def test_typst_prints_what_was_typed(tmp_path, typeset, grammar):
    export(replace(AWKWARD, start=grammar), path := tmp_path / "a.typ")
    text = typeset(path)
    assert [each for each in (*NAMES, "/ʃəŋ/", "=la--ing", "*<C>", "ɛ") if each not in text] == []


def test_typst_sees_no_markup_in_any_text(tmp_path, typeset):
    document = named_table("A B", {MARKUP[0]: {MARKUP[1]: [0, 1], "b": [1, 0]}})
    about = replace(document.about, title=MARKUP[1])
    export(
        replace(document, about=about, constraints=tuple(map(Constraint, MARKUP))),
        path := tmp_path / "a.typ",
        view=EVERYTHING,
    )
    text = "".join(typeset(path).split())
    assert [text.count("".join(each.split())) for each in MARKUP] == [4, 5]


@pytest.mark.parametrize("suffix", [".tex", ".typ"])
def test_a_typeset_paper_has_the_hasse_diagram(tmp_path, typeset, suffix):
    document = from_ercs("*a *b *c *d *loose", "WWLee", "LeWWe")
    export(document, path := tmp_path / f"a{suffix}", view=EVERYTHING._replace(tableaux=(0,)))
    _, diagram = typeset(path).split("bad1")
    assert [
        each
        for each in ("*a", "*d", "or", "*loose", "Of dashed lines, one is enough.")
        if each not in diagram
    ] == []


def test_word_and_the_web_page_have_the_hasse_diagram(tmp_path):
    export(CODAS, path := tmp_path / "a.docx", view=EVERYTHING)
    body = docx.Document(path).element.body
    assert sorted(body.xpath("//w:txbxContent//w:r[w:rPr/w:smallCaps]/w:t/text()")) == [
        "Dep",
        "Max",
        "NoCoda",
    ]
    assert len(body.xpath("//a:custGeom")) == 2
    export(CODAS, path := tmp_path / "a.html", view=EVERYTHING)
    assert path.read_text("utf-8").count("<polyline") == 2


def test_data_in_conflict_have_no_diagram(tmp_path):
    notes = export(from_ercs("A B", "WL", "LW"), tmp_path / "a.tex", view=EVERYTHING)
    assert "There is no Hasse diagram: no ranking fits the data." in notes


def test_a_plain_table_in_every_format(tmp_path, typeset):
    headings = ["Form", "Count", *(f"Input{each}" for each in range(30))]
    table = PlainTable(
        "Forms & <C>", headings, ["\t".join([form, "1,200", *"x" * 30]) for form in ("=la", "[ʃ]_#", "007")]
    )
    for format in TABLE_WRITERS:
        assert write_table(table, tmp_path / f"a{format.extensions[0]}", format) == ()
    assert list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))[1][:2] == [
        " =la",
        "1,200",
    ]
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [(sheet[each].value, sheet[each].data_type) for each in ("A2", "B2", "A4")] == [
        ("=la", "s"),
        (1200, "n"),
        ("007", "s"),
    ]
    parts = [[cell.text for cell in each.rows[0].cells] for each in docx.Document(tmp_path / "a.docx").tables]
    assert (
        len(parts) > 1
        and [name for first, *rest in parts for name in rest if first == "Form"] == headings[1:]
    )
    for name in ("a.tex", "a.typ"):
        text = typeset(tmp_path / name)
        assert [each for each in (table.title, "=la", "[ʃ]_#", *headings) if each not in text] == []

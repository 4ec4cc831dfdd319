import csv
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.evaluation.pooling import optima, pooled
from workbench.core.ot.generators import stress_feet
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.generators.stress import Stress
from workbench.core.ot.generators.stress_constraints import Marker
from workbench.core.ot.hierarchy import Hierarchy

BOOK = Stress({})
EVERYTHING = {"clash": True, "lapse": True, "further": True}
PRAAT_NAMES = {
    **{"FootBin": "FtBin", "WFL": "WordFootLeft", "WFR": "WordFootRight", "Main-L": "MainLeft"},
    **{"Main-R": "MainRight", "AFL": "AllFeetLeft", "AFR": "AllFeetRight"},
    **{"FtBimor": "FtBimoraic", "FtBisyl": "FtBisyllabic"},
}


def names(system):
    return [each.name for each in system.constraints]


def assert_has(system, constraints, candidates):
    """Exactly these (overt form, parse, marks), on these constraints."""
    columns = [names(system).index(each) for each in constraints]
    theirs = sorted((overt, parse, tuple(map(int, marks))) for overt, parse, marks in candidates)
    inputs = {" ".join(re.findall("[LH]", overt)) for overt, _, _ in theirs}
    ours = [
        row
        for tableau in (system.source(each).tableau for each in inputs)
        for row in zip(
            tableau.overts, tableau.forms, map(tuple, tableau.violations[:, columns].tolist()), strict=True
        )
    ]
    assert len(ours) == 15_344
    assert sorted(ours) == theirs


def assert_matches_praat(system, text):
    constraints = [PRAAT_NAMES.get(each, each) for each in re.findall(r'constraint \[\d+\]: "(.*?)"', text)]
    found = re.findall(r'candidate \[\d+\]: "\[(.*?)\] \\-> /(.*?)/" (.*)', text)
    assert_has(system, constraints, [(overt, parse, marks.split()) for overt, parse, marks in found])


def test_every_candidate_matches_prickett_and_pater(corpora):
    candidates, overt = [], ""
    for row in list(csv.reader((corpora / "ot/hidden-csv/prickett-ts1.csv").read_text("utf-8").splitlines()))[
        1:
    ]:
        if len(row) == 3:
            overt = row[1].strip("[]")
        elif len(row) > 3:
            candidates.append((overt, row[3].strip("[]"), row[4:]))
    assert_has(BOOK, names(BOOK), candidates)


def test_the_trochaic_variant_matches_a_published_praat_file(corpora):
    assert_matches_praat(
        Stress({"trochaic": True}), (corpora / "ot/praat/jou-metrics-LARGE.txt").read_text("utf-8")
    )


@pytest.mark.skipif(not shutil.which("praat"), reason="Praat is not installed")
@pytest.mark.parametrize(
    ("foot", "final", "secondary"),
    [("FtNonfinal", "HeadNonfinal", "yes"), ("Trochaic", "MainNonfinal", "no")],
)
def test_every_option_matches_praat(tmp_path, foot, final, secondary):
    script = tmp_path / "make.praat"
    script.write_text(
        f'Create metrics grammar: "Equal", "{foot}", "yes", "yes", "yes", '
        f'"{final}", "{secondary}", "yes", "no"\n'
        'Save as text file: "grammar.txt"\n'
    )
    subprocess.run(["praat", "--run", script], check=True, timeout=60)
    assert_matches_praat(
        Stress({**EVERYTHING, "secondary": secondary}), (tmp_path / "grammar.txt").read_text("utf-8")
    )


@pytest.mark.parametrize(
    ("length", "candidates", "overts", "most_parses"),
    [(1, 1, 1, 1), (2, 6, 4, 2), (3, 24, 12, 3), (5, 300, 80, 8), (7, 3136, 448, 21)],
)
def test_sizes(length, candidates, overts, most_parses):
    tableau = BOOK.source(BOOK.read_input("L" * length)).tableau
    assert (len(tableau), len(tableau.parses)) == (candidates, overts)
    assert max(map(len, tableau.parses.values())) == most_parses


def test_marks_of_one_parse():
    tableau = BOOK.source("L H L H L").tableau
    assert tableau.violations[tableau.forms.index("L (H1 L) H (L2)")].tolist() == [
        1,
        1,
        1,
        2,
        1,
        1,
        0,
        1,
        2,
        5,
        2,
        1,
    ]


@pytest.mark.parametrize("options", [{}, EVERYTHING, {"secondary": False}])
@pytest.mark.parametrize("word", ["LLLLLLLL", "HLLHHLHLL", "LHHLLLHH"])
def test_a_long_word_keeps_an_optimum_for_any_grammar(word, options):
    system, chooser = Stress(options), np.random.default_rng(0)
    input = system.read_input(word)
    overt = system.read_overt(input, f"{word[:2]}2{word[2:5]}1{word[5:]}")
    tableau, parses = system.source(input, overts=(overt,)).tableau, stress_feet.every_parse(len(word))
    everything = Marker(word, names(system)).marks(parses)
    pattern = stress_feet.stresses(parses) % (3 if system.settings["secondary"] else 2)
    heard = everything[(pattern == [int(each[1:] or 0) for each in overt.split()]).all(axis=1)]
    assert len(tableau) < len(everything)
    for _ in range(25):
        size = everything.shape[1]
        hierarchy, weights = (
            Hierarchy(tuple(chooser.integers(chooser.integers(1, 30), size=size))),
            chooser.random(size),
        )
        for kept, whole in [
            (tableau.violations, everything),
            (tableau.violations[list(tableau.parses[overt])], heard),
        ]:
            best = [pooled(each[optima(each, hierarchy)[:1]], hierarchy).tolist() for each in (kept, whole)]
            assert best[0] == best[1]
            assert (kept @ weights).min() == pytest.approx((whole @ weights).min())


def test_a_long_word_keeps_a_given_parse_however_bad():
    parse = "(L2) H (L2 H) (L H1) L (H2) (L H2) L H"
    assert BOOK.source(BOOK.read_input("LH" * 6), (parse,)).tableau.forms.count(parse) == 1


@pytest.mark.parametrize(
    "typed",
    [
        "L H1 L",
        "[L H1 L]",
        "/L (H1 L)/",
        "  l  h1l ",
        "LH1L",
        "L.ˈH.L",
        "L0 H1 L0",
        r"[L H1 L] \-> /(L H1) L/",
    ],
)
def test_overt_forms_as_people_write_them(typed):
    assert BOOK.read_overt(BOOK.read_input("|L H L|"), typed) == "L H1 L"


@given(st.text("LH", min_size=1, max_size=5), st.data())
def test_what_is_written_reads_back(word, data):
    tableau = BOOK.source(BOOK.read_input(word)).tableau
    row = data.draw(st.integers(0, len(tableau) - 1))
    assert BOOK.read_parse(tableau.input, tableau.forms[row].replace(" ", "")) == tableau.forms[row]
    assert BOOK.read_overt(tableau.input, tableau.forms[row]) == tableau.overts[row]


@given(st.text("LH12() [x", max_size=9))
def test_anything_typed_is_a_candidate_or_an_input_error(text):
    for input in ["L", "L H"]:
        for read, known in [(BOOK.read_parse, "forms"), (BOOK.read_overt, "overts")]:
            try:
                form = read(input, text)
            except InputError:
                continue
            assert form in getattr(BOOK.source(input).tableau, known)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("L L L", "no main stress"),
        ("L1 L1 L", "2 main"),
        ("L1 H L", "syllables L H L"),
        ("(L1 L L)", "nor a foot"),
    ],
)
def test_an_impossible_form_names_its_row_and_the_rest_are_kept(form, cause):
    entries = Entry("L L", "L1 L", 1), Entry("L L L", form, 1), Entry("H L", "H1 L", 1)
    document = OtDocument.generated("metrical-stress", entries=entries, hidden=True)
    (fault,) = document.faults()
    assert fault.message.startswith("Row 2: ") and cause in fault.message
    assert [each.form for each in document.problem.data] == ["L1 L", "H1 L"]


def test_too_long_a_word_is_refused():
    with pytest.raises(InputError, match="the limit is 14"):
        BOOK.read_input("L" * 15)

"""What other tools keep in files of their own, and what an export must not leave behind."""

from dataclasses import replace

import pytest

from tests.core.ot.systems import table
from tests.formats import samples
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.formats import export, open_file, open_text, with_data
from workbench.formats.choices import Choices
from workbench.formats.families import with_families

FIRST, SECOND = table("AB", [[0, 1], [1, 0]]), table("AB", [[0, 1], [1, 0]], [[2, 0], [0, 1]])


def names(folder):
    return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())


def test_exporting_again_sets_the_old_data_aside(tmp_path):
    export(FIRST, tmp_path / "g.OTGrammar")
    old = (tmp_path / "g.PairDistribution").read_text("utf-8")
    export(FIRST, tmp_path / "g.OTGrammar")
    assert names(tmp_path) == ["g.OTGrammar", "g.PairDistribution"]
    assert "is now called g-old1.PairDistribution" in " ".join(export(SECOND, tmp_path / "g.OTGrammar"))
    assert "2 pairs" in (tmp_path / "g.PairDistribution").read_text("utf-8")
    assert (tmp_path / "g-old1.PairDistribution").read_text("utf-8") == old


def test_fixed_rankings_go_where_otsoft_looks_and_are_found_there(tmp_path):
    export(replace(FIRST, fixed=((1, 0),)), tmp_path / "T.txt")
    assert names(tmp_path) == ["FilesForT/TAPriori.txt", "T.txt"]
    assert open_file(tmp_path / "T.txt").document.fixed == ((1, 0),)
    export(FIRST, tmp_path / "T.txt")
    assert open_file(tmp_path / "T.txt").document.fixed == ()
    (tmp_path / "FilesForT/TAPriori.txt").write_text("\tA\tZ\nA\t\t1\nZ\t\t\n")
    assert "TAPriori.txt was not used" in " ".join(open_file(tmp_path / "T.txt").notes)


def test_each_tool_gets_priors_in_its_own_convention(tmp_path):
    a, b = FIRST.constraints
    document = replace(FIRST, constraints=(replace(a, mu=1, sigma=3), b)).with_settings(options={"sigma": 10})
    export(document, tmp_path / "m.txt")
    assert (tmp_path / "mPriors.txt").read_text("utf-8") == "A\t1\t18\nB\t0\t200\n"
    assert (tmp_path / "mBias.txt").read_text("utf-8") == "A\t1\t3\nB\t0\t10\n"
    for name, tool in [("mPriors.txt", "grammar-tool"), ("mBias.txt", "maxent.ot")]:
        back = with_data(FIRST, tmp_path / name, Choices(priors=tool)).document
        assert [(each.mu, each.sigma) for each in back.constraints] == [(1, 3), (0, 10)]


@pytest.mark.parametrize("name", ["f.txt", "f.csv"])
def test_no_cell_of_a_text_export_is_a_formula(tmp_path, name):
    text = samples.OTSOFT.replace("bét", "=SUM(1;2)").replace("Max", "@Max")
    document = replace(open_text(text).document, fixed=((2, 1),))
    export(document, tmp_path / name)
    for path in (tmp_path / each for each in names(tmp_path)):
        cells = path.read_text("utf-8-sig").replace(",", "\t").replace("\n", "\t").split("\t")
        assert " @Max" in cells and not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert samples.contents(open_file(tmp_path / name).document) == samples.contents(document)


@pytest.mark.parametrize("name", ["g.txt", "g.OTGrammar"])
def test_an_export_holds_all_of_gen_or_says_that_it_does_not(tmp_path, name):
    export(OtDocument.generated("metrical-stress", entries=(Entry("L" * 8),)), tmp_path / name)
    assert len(open_file(tmp_path / name).document.tableaux[0]) == 9792
    notes = export(OtDocument.generated("cv-syllables", entries=(Entry("VC"),)), tmp_path / name)
    assert notes[0].startswith("This is not all of Gen")


def test_families_are_guessed_from_any_word_of_a_name():
    faithful = (
        "I-Contig Wt-Ident HeadDep Head-Dep MParse *Delete *Insert NoDelete NoFlop Preserve(voice) Realize "
        "IdVoi Id[nas] BR-Max MAXIO IDENTIO Anchor-L Parse-Seg Dep-μ FillOns *Map(p,b) F(ant) OO-Faith LIN"
    )
    marked = (
        "Maximize-Onset Dependent Parse-σ F0 Filled-Onset BinMax Align(Ft,max) *Linking Depth NoCoda "
        "*id Agree"
    )
    for family, names in [("faithfulness", faithful), ("markedness", marked)]:
        assert [each.name for each in with_families(names.split()) if each.family != family] == []

"""What OTSoft, OTWorkplace and OT-Help report for files that linguists have published."""

import csv
import re

import pytest

from tests.core.ot.systems import steps_of
from workbench import api
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.bounding import contenders
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.analysis.limits import TooLarge, finish
from workbench.core.ot.analysis.sampling import surveying
from workbench.core.ot.analysis.t_order import t_order
from workbench.core.ot.analysis.together import Wish, together
from workbench.core.ot.analysis.typology import typology
from workbench.formats import open_file, with_data


@pytest.fixture
def published(corpora):
    def read(name, apriori=""):
        document = open_file(corpora / "ot" / name).document
        return with_data(document, corpora / "ot" / apriori).document if apriori else document

    return read


def strata(document, learner, **options):
    *_, last = steps_of(document, learner, **options)
    assert last.outcome.converged
    return [labels(document, stratum) for stratum in last.grammar.hierarchy.strata]


def labels(document, constraints):
    return {document.constraints[each].label for each in constraints}


def ranking(text):
    return [set(stratum.split(", ")) for stratum in text.split(" >> ")]


def conditions(document, basis):
    return {wording.condition(erc, document.constraints) for erc in basis}


EVERY_BIAS = [("rcd", {}), ("bcd", {}), ("bcd", {"specific": True}), ("lfcd", {})]


@pytest.mark.parametrize("apriori", ["", "apriori/hayes-tiny-apriori.txt"])
@pytest.mark.parametrize(("learner", "options"), EVERY_BIAS)
def test_tiny_strata(published, learner, options, apriori):
    document = published("otsoft/hayes-tiny.txt", apriori)
    assert strata(document, learner, **options) == ranking("*NoOns, *Coda >> Max, Dep")


@pytest.mark.parametrize(("apriori", "low"), [("", "Dep"), ("apriori/hayes-tiny-apriori.txt", "Max, Dep")])
def test_tiny_analysis(published, apriori, low):
    document = published("otsoft/hayes-tiny.txt", apriori)
    analysis = analyse(document.problem)
    for basis in analysis.bases:
        assert conditions(document, basis) == {"*Coda ≫ Max", f"*NoOns ≫ {low}"}
    assert [labels(document, each) for each in analysis.necessity] == [{"Max", "Dep"}] * 2
    assert not analysis.bounded


@pytest.mark.parametrize(
    ("bias", "expected"),
    [
        *zip(
            EVERY_BIAS,
            [
                "Dep(h), Dep(+cons), Max, Max-stem, *VV, Id(lo), *Nonhigh glide",
                "*VV, *Nonhigh glide >> Dep(h), Dep(+cons), Max, Max-stem, Id(lo)",
                *["*VV, *Nonhigh glide >> Dep(h), Dep(+cons), Max-stem, Id(lo) >> Max"] * 2,
            ],
            strict=True,
        )
    ],
)
def test_ilokano_strata(published, bias, expected):
    found = strata(published("otsoft/hayes-ilokano.txt"), bias[0], **bias[1])
    assert found == ranking(f"{expected} >> Dep >> Id(syl), Id(hi)")


def test_ilokano_analysis(published):
    document = published("otsoft/hayes-ilokano.txt")
    analysis, high = analyse(document.problem), ["*Nonhigh glide", "Id(lo)", "*VV", "Max"]
    for basis, low in zip(analysis.bases, ["Dep", "Dep, Id(syl), Id(hi)"], strict=True):
        assert conditions(document, basis) == {"Dep ≫ Id(syl), Id(hi)", *(f"{each} ≫ {low}" for each in high)}
    assert [labels(document, each) for each in analysis.necessity] == [{"Id(syl)", "Id(hi)", "Max-stem"}] * 2
    never = [
        [tableau.forms[each.row] for each in analysis.bounded if each.tableau == index]
        for index, tableau in enumerate(document.tableaux)
    ]
    assert never == [["i.te", "i.he", "e"], ["e.ta", "e.ha", "a"], ["ate", "ahe", "e"]]


def test_anttilas_tie_is_named_and_the_work_goes_on(published):
    problem = published("otsoft/hayes-anttila-finnish.txt").problem
    analysis = analyse(problem)
    assert (21, "avantgardisti") in {(each.tableau, problem.describe(each)["input"]) for each in problem.ties}
    assert any("avantgardisti" in note and "same marks" in note for note in wording.caveats(analysis))
    assert analysis.bases.skeletal


@pytest.mark.parametrize(
    ("name", "languages", "can_win", "candidates", "implications"),
    [
        ("otsoft/hayes-tiny.txt", 4, 8, 8, 8),
        ("otsoft/hayes-ilokano.txt", 12, 14, 23, 15),
        ("otworkplace/spot-kinyambo.xlsx", 8, 14, 18, None),
        ("otworkplace/tarlov-ngx.csv", 12, 28, 182, None),
        ("otsoft/mit-tesar-smolensky-cv.txt", 4, None, None, None),
        ("otsoft/mit-sashi-paradox.txt", 5, None, None, None),
    ],
)
def test_typologies(published, name, languages, can_win, candidates, implications):
    problem = published(name).problem
    found = typology(problem)
    assert len(found) == languages
    assert can_win in {None, sum(len(contenders(each)) for each in problem.tableaux)}
    assert candidates in {None, sum(map(len, problem.tableaux))}
    assert implications in {None, len(t_order(found))}


def test_kinyambo_has_otworkplaces_first_language(published):
    document = published("otworkplace/spot-kinyambo.xlsx")
    found = typology(document.problem)
    assert (len(document.constraints), len(document.tableaux)) == (4, 4)
    assert {"matchSP-xp ≫ binMinBranches-phi", "binMaxBranches-phi ≫ matchPS-phi, binMinBranches-phi"} in [
        conditions(document, found.conditions(each).skeletal) for each in range(len(found))
    ]


def test_harmonic_grammar_gives_ot_helps_languages(published, corpora):
    found = api.typology(published("typologies/othelp-milenkovic-tableaux.txt"), theory="hg")
    with (corpora / "ot/typologies/othelp-milenkovic-languages.csv").open(encoding="utf-8-sig") as file:
        expected = {
            tuple(row[input] for input in found["inputs"]): row["solution"] for row in csv.DictReader(file)
        }
    assert (len(found["languages"]), found["ot_languages"]) == (877, 474)
    assert expected == {
        tuple(each["winners"]): "OT+HG" if each["rankings"] else "HG" for each in found["languages"]
    }


def test_cv_syllables_have_the_reference_languages_in_both_theories(corpora):
    """The file writes its parses another way, so they are compared by what they insert and delete."""

    def repairs(inserted, deleted, parse):
        return len(re.findall(inserted, parse)), sum(map(len, re.findall(deleted, parse)))

    found = api.typology(api.load("cv-syllables"), theory="hg", longest=3)
    with (corpora / "ot/typologies/cv5-languages.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for theory, count in (("OT", 12), ("HG", 23)):
        expected = [
            [repairs("[cv]", "<(.)>", row[input].split("|")[0]) for input in found["inputs"]]
            for row in rows
            if theory in row["theory"]
        ]
        assert len(expected) == count
        assert sorted(expected) == sorted(
            [repairs("□", "⟨(.*?)⟩", parse) for parse in each["winners"]]
            for each in found["languages"]
            if each["rankings"] or theory == "HG"
        )


def test_the_cv_table(published):
    found = strata(published("otsoft/mit-tesar-smolensky-cv.txt"), "rcd")
    assert found == ranking("Onset, *Coda, Dep(V) >> Max >> Dep(C)")


def test_the_sashi_paradox(published):
    assert not analyse(published("otsoft/mit-sashi-paradox.txt").problem).consistent


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("vesik-nest-simple-lfcd.txt", [9, 1, 2, 1]), ("vesik-finnish-lfcd.txt", [50, 1, 1, 22])],
)
def test_lfcd_on_vowel_harmony(published, corpora, name, sizes):
    section = (corpora / "expected.md").read_text("utf-8").split(f"### otsoft/{name}")[1].split("###")[0]
    expected = [set(line.split()) for line in re.findall(r"^\d\. `(.*)`$", section, re.MULTILINE)]
    assert list(map(len, expected)) == sizes
    assert strata(published(f"otsoft/{name}"), "lfcd") == expected


def test_85_constraints_are_analysed_and_their_typology_is_sampled(published):
    problem = published("otsoft/vesik-nest-LARGE.txt").problem
    analysis = analyse(problem)
    assert analysis.bases.skeletal
    assert all(erc.holds(analysis.hierarchy) for erc in analysis.bases.informative)
    with pytest.raises(TooLarge, match="cap"):
        typology(problem, memory=20)
    sample = finish(surveying(problem, sample=300))
    assert sample.total == 300 and len(sample) > 100
    assert together(sample, [Wish(each.tableau, each.form, each.parses) for each in problem.winners]).ercs

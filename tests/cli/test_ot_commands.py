import subprocess
import sys

import pytest

L1 = "Onset >> NoCoda >> FillNuc >> Parse >> FillOns"
TABLE = "\t\t\tNo Coda\tMax\n\t\t\t*Coda\tMax\npat\tpa\t1\t\t1\n\tpat\t\t1\t\n"


@pytest.fixture
def otsoft(tmp_path):
    (path := tmp_path / "codas.txt").write_text(TABLE)
    return path


def test_show(workbench, otsoft):
    shown = workbench("show", otsoft, "--json")
    assert shown["constraints"] == ["No Coda", "Max"]
    [tableau] = shown["tableaux"]
    assert tableau["input"] == "pat"
    assert [(each["form"], each["frequency"], each["violations"]) for each in tableau["candidates"]] == [
        ("pa", 1, [0, 1]),
        ("pat", 0, [1, 0]),
    ]
    assert "/pat/ │ Frequency │ *Coda │ Max" in workbench("show", otsoft)


def test_evaluate_parses_any_string(workbench):
    optima = workbench(
        "evaluate", "cv-syllables", "--ranking", L1, "--input", "VCVC", "--input", "V" * 50, "--json"
    )["optima"]
    assert optima[0] == {
        "input": "VCVC",
        "form": ".□V.CV.⟨C⟩",
        "overt": ".CV.CV.",
        "violations": [0, 0, 1, 0, 1],
        "ties": [],
        "undecided": False,
    }
    assert optima[1]["violations"] == [0, 0, 0, 0, 50]


def test_evaluate_draws_a_tableau(workbench, otsoft):
    lines = workbench("evaluate", otsoft, "--ranking", "Max >> *Coda").splitlines()
    assert [line.split() for line in lines[2:4]] == [["☞", "pat", "│", "│", "*"], ["✓", "pa", "│", "*!", "│"]]


@pytest.mark.parametrize("learner", ["cd", "edcd", "rcd", "mrcd"])
def test_learn(workbench, learner):
    report = workbench("learn", "cv-syllables", "--learner", learner, "--json")
    assert report["converged"] and report["strata"] == [
        ["Onset", "NoCoda", "FillNuc"],
        ["Parse"],
        ["FillOns"],
    ]


def test_what_learn_saves_evaluate_uses(workbench, otsoft, tmp_path):
    assert "≫ Max" in workbench(
        "learn", otsoft, "--start", "Max >> *Coda", "--save", tmp_path / "learned.toml"
    )
    assert workbench("evaluate", tmp_path / "learned.toml", "--json")["optima"][0]["form"] == "pa"


def test_no_ranking_fits_is_a_finding(workbench, otsoft):
    otsoft.write_text(TABLE + "tak\ttak\t1\t1\t\n\tta\t\t\t1\n")
    report = workbench("learn", otsoft, "--json")
    assert not report["converged"]
    assert [(each["winner"], each["loser"]) for each in report["conflict"]] == [("pa", "pat"), ("tak", "ta")]
    assert "No ranking fits" in workbench("learn", otsoft)


def test_overt_data_get_a_learner_that_suits_them(workbench, tmp_path):
    (data := tmp_path / "heard.tsv").write_text("input\tovert\nCVC\tCVCV\nVCV\tVCV\nCCV\tCVCV\n")
    assert workbench("learn", "cv-syllables", "--data", data, "--json")["converged"]
    assert "needs full structures" in workbench("learn", "metrical-stress", "--learner", "rcd", status=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("show", "nowhere.txt"), "nowhere.txt"),
        (("show", "cv-sylables"), "the examples are german-devoicing"),
        (("evaluate", "cv-syllables", "--ranking", "Onset >> Prase"), "no constraint “Prase”"),
        (("evaluate", "cv-syllables", "--input", "CAT"), "“CAT” is not an input"),
        (("evaluate", "english"), "Parsifal project"),
        (("learn", "subjects", "--learner", "careful"), "no learner “careful”"),
        (("learn", "subjects", "--set", "errors=all"), "must be one of refinements, pooled"),
        (("learn", "subjects", "--save", "nowhere/at-all.toml"), "at-all.toml"),
    ],
)
def test_unusable_input_is_named(workbench, arguments, cause):
    assert cause in workbench(*arguments, status=2)


def test_a_small_run_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "workbench", "learn", "subjects", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded and not loaded & {"PySide6", "scipy", "numba", "openpyxl", "joblib"}

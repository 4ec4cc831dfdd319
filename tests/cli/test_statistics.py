"""`weights`, `compare`, `validate` and `score` on tableaux, with maxent.ot's results for reference."""

import csv
import math

import docx
import pytest

from tests.variation_samples import by_speaker
from workbench import api
from workbench.cli.app import run
from workbench.gui.export import paint

MODELS = ["StarComplex, Max", "StarComplex, Max, MaxStressed", "StarComplex, Max, SSP"]
FOUR = "StarComplex, Max, MaxStressed, SSP"


def each_model(models):
    return [part for each in models for part in ("--model", each)]


def test_models_are_compared_as_maxent_ot_does(workbench, corpora):
    file = corpora / "ot/maxent/five-constraints.csv"
    found = workbench("compare", file, *each_model([*MODELS, FOUR, f"{FOUR}, DoTheRightThing"]), "--json")
    expected = [
        (-258.9787, 521.9573, 521.9875, 529.9402),
        (-238.7099, 483.4198, 483.4804, 495.3942),
        (-250.0948, 506.1896, 506.2502, 518.1640),
        (-228.8110, 465.6221, 465.7233, 481.5879),
        (-228.1971, 466.3941, 466.5464, 486.3514),
    ]
    for model, figures in zip(found["models"], expected, strict=True):
        assert [model[key] for key in ("log_likelihood", "aic", "aicc", "bic")] == pytest.approx(
            figures, abs=1e-4
        )
    best = found["models"][3]
    assert (best["aic_weight"], best["bic_weight"]) == pytest.approx((0.5952795, 0.9145853), abs=1e-5)
    assert found["tests"][-1] == pytest.approx(
        {"smaller": 3, "larger": 4, "chi_square": 1.22793, "df": 1, "p": 0.26781}, abs=1e-5
    )
    assert not any((each["smaller"], each["larger"]) == (1, 2) for each in found["tests"])
    assert best["standard_errors"]["Max"] is None and best["confounded"] == [["StarComplex", "Max"]]


def test_priors_temperature_and_wugs_are_as_in_maxent_ot(workbench, corpora, tmp_path):
    file, saved = corpora / "ot/maxent/five-constraints.csv", tmp_path / "fitted.toml"
    weights = workbench("weights", file, "--model", FOUR, "--set", "sigma=1", "--json")["weights"]
    assert list(weights.values()) == pytest.approx([0.9033141, 0, 1.3550608, 0.9608867], abs=1e-4)
    workbench("weights", file, "--model", FOUR, "--save", saved)
    assert workbench("score", saved, "--temperature", 2, "--json")["log_likelihood"] == pytest.approx(
        -239.3805
    )
    workbench("weights", file, "--model", MODELS[0], "--save", saved)
    wug = workbench("score", saved, "--data", corpora / "ot/maxent/simple_wug.csv", "--json")
    assert wug["log_likelihood"] == pytest.approx(-5.491637)


def test_shona_is_cross_validated_as_in_maxent_ot(workbench, corpora):
    found = workbench("validate", corpora / "ot/csv/mayer-shona.csv", "--set", "highest=10", "--json")
    best = found["results"][found["best"]]
    assert 2 <= best["sigma"] <= 10 and best["held_out"] == pytest.approx(-183, abs=2)


@pytest.fixture
def spoken(tmp_path):
    (tmp_path / "spoken.csv").write_text(by_speaker())
    return tmp_path / "spoken.csv"


def test_learn_gives_errors_and_prints_no_number_that_is_no_estimate(workbench):
    found = workbench("learn", "variation", "--json")
    assert found["standard_errors"] == pytest.approx(
        workbench("weights", "variation", "--json")["standard_errors"]
    )
    [line] = [each for each in workbench("learn", "variation").splitlines() if each.startswith("*Cluster ")]
    assert line.split() == ["*Cluster", "—", "—", "—", "not", "told", "apart"]


def test_models_are_saved_by_name_and_used_by_the_other_commands(workbench, spoken, tmp_path):
    saved = tmp_path / "study.toml"
    workbench("compare", spoken, *each_model(["Plain: Cluster", "Suffix, Cluster", ""]), "--save", saved)
    found = workbench("compare", saved, "--drop", "--search", "bic", "--json")
    assert [each["name"] for each in found["models"]] == ["Plain", "All constraints", "No constraints"]
    assert found["models"][2]["log_likelihood"] == pytest.approx(-120 * math.log(2))
    assert [each["p"] < 0.01 for each in found["dropped"]] == [True, True]
    assert found["search"]["models"][0]["constraints"] == ["Cluster", "Suffix"]
    folds = workbench(
        "validate", saved, "--by", "Speaker", "--folds", 9, "--sigma", "none", "--learner", "gla", "--json"
    )
    assert (folds["folds"], [each["learner"] for each in folds["results"]]) == (6, [*["maxent"] * 3, "gla"])
    assert (
        folds["results"][1]["held_out"] > folds["results"][2]["held_out"] == pytest.approx(folds["baseline"])
    )
    refits = workbench("weights", saved, "--model", "Plain", "--bootstrap", 50, "--by", "speaker", "--json")
    assert list(refits["refits"]) == ["Cluster"] and len(refits["refits"]["Cluster"]) == 50
    assert refits == api.weights(api.load(saved), "Plain", bootstrap=50, by="speaker")


def test_a_sigma_among_the_options_is_the_one_that_is_tried(workbench, spoken):
    found = api.validate(api.load(spoken), options={"sigma": 7})
    assert [each["sigma"] for each in found["results"]] == [7]
    assert found == workbench("validate", spoken, "--set", "sigma=7", "--json")


def test_files_are_compared_only_if_their_data_are_the_same(workbench, tmp_path):
    files = {
        "one": "input,output,frequency,A,B\nx,a,7,0,0\nx,b,3,1,0\ny,c,9,0,0\ny,d,1,1,1\n",
        "reordered": "input,output,frequency,A\ny,d,1,1\ny,c,9,0\nx,a,7,0\nx,b,3,1\n",
        "other": "input,output,frequency,A\nx,a,7,0\nx,b,4,1\ny,c,9,0\ny,d,1,1\n",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.csv").write_text(text)
    one, reordered, other = (tmp_path / f"{name}.csv" for name in files)
    found = workbench("compare", one, reordered, "--json")
    assert [each["constraints"] for each in found["models"]] == [["A", "B"], ["A"]]
    assert [(each["smaller"], each["larger"]) for each in found["tests"]] == [(1, 0)]
    assert "“b”, for “x”, has the frequency 4, against 3" in workbench("compare", one, other, status=2)


@pytest.mark.parametrize(
    "text",
    [
        "Cluster=1, Suffix=2.5",
        "Cluster = 1\nSuffix = 2.5\n",
        "Constraint\tWeight\tSE\r\nSuffix\t2,5\t0.3\r\nCluster\t1\t0.2\r\n",
        'Table 3,,\n,,\nSE,Weight,Constraint\n0.2,"1",Cluster\n0.3,"2.5",Suffix\n',
        "| Constraint | w |\n|---|---|\n| Cluster | 1.0 (0.2) |\n| Suffix | 2.5 (0.3) |\n",
        "Cluster\tSuffix\n1\t2.5\n",
        '"name","weight"\n"Cluster",1\n"Suffix",2.5\n',
        "Cluster 1.00 (0.21)\nSuffix 2.50 (0.33)\n",
        "Cluster (mu=0.0, sigma^2=100000.0)\t1.0\nSuffix (mu=0.0, sigma^2=100000.0)\t2.5\n",
    ],
)
def test_weights_are_read_as_people_paste_them(workbench, spoken, tmp_path, text):
    (tmp_path / "weights.txt").write_bytes(text.encode())
    wug = tmp_path / "wug.csv"
    wug.write_text("input,output,Suffix,Cluster\nzolt,zolt,0,1\nzolt,zol,1,0\nzolt,zo,9,0\n")
    found = workbench("score", spoken, "--weights", tmp_path / "weights.txt", "--data", wug, "--json")
    odds = [math.exp(-each) for each in (1, 2.5, 22.5)]
    assert [each["predicted"] for each in found["items"]] == pytest.approx(
        [each / sum(odds) for each in odds]
    )
    assert (found["log_likelihood"], found["items"][0]["observed"]) == (None, None)


def test_new_frequencies_for_the_same_candidates_need_no_marks(workbench, tmp_path):
    (tmp_path / "held.csv").write_text("input,output,frequency\nnalt,nalt,1\nnalt,nal,3\n")
    found = workbench("score", "variation", "--weights", "Max=1", "--data", tmp_path / "held.csv", "--json")
    assert found["log_likelihood"] == pytest.approx(-3 - 4 * math.log(1 + math.exp(-1)))
    assert len(found["items"]) == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("compare", "variation", "--model", "Max, Maks"), "no constraint “Maks”"),
        (("compare", "variation", "--model", "Max >> *CCC"), "is a ranking"),
        (("compare", "english"), "Parsifal project"),
        (("weights", "variation", "--bootstrap", 3), "from 40 to"),
        (("weights", "variation", "--export", "weights.doc"), "must end in one of"),
        (("validate", "variation", "--sigma", "0"), "sigma is “0”"),
        (("validate", "variation", "--learner", "nope"), "no learner “nope”"),
        (("score", "variation", "--weights", "Constraint,Model 1,Model 2\nMax,1,2"), "of Model 1, Model 2"),
        (("score", "variation", "--weights", "Maks 1\n*CCC 2"), "no constraint “Maks”"),
        (("score", "variation", "--weights", "Max\tabout 1\n*CCC\t2"), "no weight beside “Max”"),
        (("score", "variation", "--temperature", 2), "only to MaxEnt"),
        (("score", "variation", "--pool-by", "speaker"), "no label “speaker”"),
    ],
)
def test_refusals(workbench, arguments, cause):
    assert cause in workbench(*arguments, status=2)


def test_new_data_that_lack_a_weighted_constraint_are_refused(workbench, spoken, tmp_path):
    (tmp_path / "wug.csv").write_text("input,output,frequency,Cluster\nzolt,zolt,1,1\nzolt,zol,2,0\n")
    error = workbench("score", spoken, "--weights", "Suffix=1", "--data", tmp_path / "wug.csv", status=2)
    assert "no marks for Suffix" in error
    (tmp_path / "priors.csv").write_text("constraint,mu,sigma\nSuffix,1,2\n")
    assert "no data to apply" in workbench("score", spoken, "--data", tmp_path / "priors.csv", status=2)


def painting(*arguments):
    with pytest.raises(SystemExit) as stopped:
        run([str(each) for each in arguments], paint)
    assert stopped.value.code == 0


def test_tables_and_figures_are_exported_and_reported(qapp, spoken, tmp_path):
    saved, models = tmp_path / "study.toml", each_model(["<b>: Cluster", "Cluster, Suffix"])
    painting("compare", spoken, *models, "--save", saved, "--export", tmp_path / "models.docx")
    [table] = docx.Document(tmp_path / "models.docx").tables
    assert [cell.text for cell in table.rows[0].cells] == ["Constraint", "<b>", "All constraints"]
    assert (tmp_path / "models-likelihood-ratio-tests.docx").exists()
    painting("weights", saved, "--export", tmp_path / "weights.svg", "--export", tmp_path / "weights.tex")
    assert "Suffix" in (tmp_path / "weights.svg").read_text("utf-8")
    assert r"95\% interval" in (tmp_path / "weights.tex").read_text("utf-8")
    painting("convert", saved, tmp_path / "all.csv", "--learn", "--format", "predictions")
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["speaker"]) == (240, "s0")
    painting("learn", saved, "--learner", "maxent", "--save", saved)
    painting("convert", saved, tmp_path / "report.html", "--format", "report")
    report = (tmp_path / "report.html").read_text("utf-8")
    for part in ("95% interval", "&lt;b&gt;", "Holm’s p", "Observed against predicted, by violation profile"):
        assert part in report

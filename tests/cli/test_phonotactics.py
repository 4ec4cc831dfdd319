"""The commands, on a word list."""

import pytest

from tests.core.ot.phonotactics.languages import sibilant_harmony
from workbench import api


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.txt").write_text("\n".join(sibilant_harmony(600)), "utf-8")
    return path


@pytest.fixture
def saved(workbench, words):
    workbench("learn", words, "--save", path := words.with_suffix(".toml"))
    return path


def test_learning_reports_constraints_with_their_counts_beside_the_baselines(workbench, words):
    report = workbench("learn", words, "--json")
    first, bits = report["constraints"][0], report["bits_per_segment"]
    assert list(report["weights"]) == [each["name"] for each in report["constraints"]] and report["converged"]
    assert first["found"] and first["observed"] == 0 and first["expected"] > 100
    assert bits["grammar"] < bits["bigram"] < bits["untrained"]
    assert "Rules out" in workbench("learn", words)


def test_given_constraints_are_weighed_or_else_started_from(workbench, words):
    (con := words.with_name("constraints.txt")).write_text("Hiatus\t*VV\n*[+nasal]\n")
    weights = workbench("learn", words, "--constraints", con, "--json")["weights"]
    assert list(weights) == ["Hiatus", "*[+nasal]"] and weights["Hiatus"] > 5
    more = workbench("learn", words, "--constraints", con, "--learner", "phonotactics", "--json")["weights"]
    assert list(more)[:2] == list(weights) and len(more) > 3


def test_with_faithfulness_each_word_is_still_its_own_input(workbench, words):
    words.write_text("pata\nta\n")
    (con := words.with_name("constraints.txt")).write_text("*CC\nMax\n")
    assert workbench("learn", words, "--constraints", con, "--learner", "bcd", "--json")["strata"] == [
        ["*CC"],
        ["Max"],
    ]


def test_scores_keep_the_files_order_and_spelling_and_are_set_beside_ratings(workbench, saved):
    (data := saved.with_name("rated.csv")).write_text(
        "word,rating\nptaaku,1\nsa.pa.su,7\nsaxa,3\nsapaʃu,4\n", "utf-8"
    )
    found = workbench("score", saved, "--data", data, "--json")
    assert [each["form"] for each in found["items"]] == ["ptaaku", "sa.pa.su", "sapaʃu"]
    assert found["left_out"] == ["saxa"] and found["spearman"] == pytest.approx(1)
    assert -1 <= found["baseline"]["spearman"] <= 1
    assert workbench("score", saved, "--word", "ptaaku", "--json")["items"] == found["items"][:1]
    assert api.score(api.load(saved), words=["ptaaku"])["items"] == found["items"][:1]


def test_generated_words_are_new_and_score_as_they_are_said_to(workbench, words, saved):
    probable = workbench("generate", saved, "--count", 30, "--length", 6, "--json")["items"]
    forms = [each["form"] for each in probable]
    assert len(set(forms) - set(words.read_text("utf-8").split())) == 30 and set(map(len, forms)) == {6}
    assert not any("s" in each and "ʃ" in each for each in forms)
    project = api.load(saved)
    scored = api.score(project, words=forms)["items"]
    assert [each["harmony"] for each in scored] == pytest.approx([each["harmony"] for each in probable])
    on_a_tier = next(each.name for each in project.constraints if each.name.endswith("strident]"))
    breaking = api.generate(project, 5, breaking=on_a_tier)["items"]
    assert len(breaking) == 5 and all("s" in each["form"] and "ʃ" in each["form"] for each in breaking)
    assert "there is no constraint 99" in workbench("generate", saved, "--breaking", 99, status=2)


@pytest.mark.parametrize("name", ["out.tex", "out.html", "out.typ", "out.docx", "out.txt", "out.tsv"])
def test_it_exports(workbench, saved, name):
    workbench("convert", saved, out := saved.with_name(name))
    assert out.stat().st_size > 100 and (not name.endswith("html") or "Harmony" in out.read_text("utf-8"))


@pytest.mark.parametrize(
    "command", ["evaluate", "analyse", "typology", "weights", "suggest", "sweep", "parse"]
)
def test_commands_for_other_projects_say_so(workbench, saved, command):
    assert "this is a word list" in workbench(command, saved, status=2)


def test_the_tiers_of_quechua_and_shona_are_found_unaided(workbench, corpora, tmp_path):
    folder = corpora / "phonotactics"
    report = workbench("learn", folder / "quechua" / "learning.txt", "--save", tmp_path / "q.toml", "--json")
    assert "*[-son,-cont][+cg] on [-son,-cont]" in report["weights"]
    scored = workbench("score", tmp_path / "q.toml", "--data", folder / "quechua" / "testing.txt", "--json")
    assert scored["auc"] > 0.999 > scored["baseline"]["auc"]
    assert (
        "*[+high][-high,-low] on V"
        in workbench("learn", folder / "shona" / "learning.txt", "--json")["weights"]
    )

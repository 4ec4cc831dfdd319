"""Derivations through the commands, and in what they write."""

import docx
import pytest

from workbench import api


def test_one_table_of_words_runs_under_each_theory(workbench, tmp_path):
    (pairs := tmp_path / "pairs.tsv").write_text("input\toutput\nrad\traːt\nrat\trat\nrada\traːda\n", "utf-8")
    (con := tmp_path / "constraints.txt").write_text(
        "*FinalVoice\n*[-long,+syl][-son,+voice]\nIdent(voice)\nIdent(long)\n", "utf-8"
    )
    learn = "learn", pairs, "--constraints", con, "--json"
    assert not workbench(*learn)["converged"]
    # This is counterbleeding, which steps do not give either: devoicing first would be the better step.
    assert workbench(*learn, "--system", "serial=true")["conflict"][0]["input"] == "rad"
    report = workbench(*learn, "--system", "stratal=true", "--save", saved := tmp_path / "levels.toml")
    assert report["converged"] and [each["level"] for each in report["levels"]] == ["stem", "word"]
    [optimum] = workbench("evaluate", saved, "--input", "tad", "--json")["optima"]
    assert optimum["derivation"] == ["tad", "taːd", "taːt"]


def test_a_derivation_is_printed_as_a_chain_of_tableaux(workbench):
    ranking = "CodaCond >> HavePlace >> Max, Ident(place) >> *Labial >> *Coronal >> *Dorsal"
    printed = workbench("evaluate", "coda-onset", "--ranking", ranking, "--input", "patka")
    assert all(f"Step {each}" in printed for each in (1, 2, 3)) and "Step 4" not in printed
    assert "Convergence" in printed and "/patka/ → paHka → paka" in printed


@pytest.mark.parametrize("example", ["coda-onset", "canadian-raising", "serial-footing"])
def test_every_command_answers_or_refuses_in_words(workbench, tmp_path, example):
    workbench("learn", example, "--save", saved := tmp_path / "learned.toml")
    for command in ("show", "evaluate", "analyse"):
        assert workbench(command, saved) and workbench(command, saved, "--json")
    for command in ("weights", "validate"):
        assert "only for parallel OT" in workbench(command, saved, status=2)
    assert all(each["learned"] for each in workbench("sweep", saved, "--jobs", 1, "--json")["runs"])


def test_an_experiment_may_start_each_level_from_its_own_ranking(workbench):
    start = "stem: markedness-high; word: flat"
    [run] = workbench("sweep", "canadian-raising", "--start", start, "--jobs", 1, "--json")["runs"]
    assert run["start"] == start and run["learned"]
    assert "in their order" in workbench("sweep", "canadian-raising", "--start", "word: flat; flat", status=2)


@pytest.mark.parametrize("example", ["coda-onset", "canadian-raising"])
def test_every_export_for_a_paper_has_every_stage(tmp_path, example):
    learned = api.learn(api.load(example)).project
    headings = (
        ["Step 1", "Step 3"] if example == "coda-onset" else ["Stem level", "Word level", "Phrase level"]
    )
    for name in ("out.docx", "out.tex", "out.typ", "out.html"):
        api.save(learned, path := tmp_path / name, hasse=True)
        text = docx.Document(path).element.xml if name == "out.docx" else path.read_text("utf-8")
        assert all(each in text for each in headings), name

import os
import shutil
import subprocess
import sys

import pytest

from tests.formats import samples
from workbench import api
from workbench.formats import open_file


@pytest.fixture
def convert(tmp_path):
    (tmp_path / "dutch.txt").write_text(samples.OTSOFT, encoding="utf-8")
    no_display = {
        key: value for key, value in os.environ.items() if key not in {"DISPLAY", "QT_QPA_PLATFORM"}
    }

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "workbench", "convert", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=no_display, capture_output=True, encoding="utf-8", timeout=120
        )
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    return run


def test_through_praat_and_back_with_its_data(convert, tmp_path):
    assert "no place for short names" in convert("dutch.txt", "a.OTGrammar", "--ranking", "Max >> *VC")
    convert("a.OTGrammar", "a.toml", "--data", "a.PairDistribution")
    document = open_file(tmp_path / "a.toml").document
    assert (samples.contents(document), document.grammar.hierarchy.order) == (samples.DEVOICING, (2, 0, 1))


def test_refusals(convert, tmp_path):
    assert "must end in one of .toml, .txt" in convert("dutch.txt", "a.odt", status=2)
    assert "being read" in convert("dutch.txt", "./dutch.txt", status=2)
    assert "the folder does not exist" in convert("dutch.txt", "none/a.csv", status=2)
    assert [each.name for each in tmp_path.iterdir()] == ["dutch.txt"]


@pytest.mark.parametrize(
    ("name", "sign"), [("a.png", b"\x89PNG"), ("a.svg", "bét".encode()), ("a.pdf", b"/Count 2")]
)
def test_pictures_need_no_display(convert, tmp_path, name, sign):
    convert("dutch.txt", name, "--learn")
    assert sign in (tmp_path / name).read_bytes()


def test_report_of_a_ranking(convert, tmp_path):
    convert("dutch.txt", "a.html", "--learn", "--format", "report")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    for part in ("Seed", "*Voiced Coda, Max ≫ Ident(voice)", "for bed, bét beats be", "*!", "Hasse diagram"):
        assert part in page
    assert page.count("<img") >= 3


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_report_of_a_parser(convert, tmp_path):
    convert("switch-rule", "a.pdf", "--learn", "--format", "report")
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")
    assert [part for part in ("Seed", "switch", "Some trees", "Plots") if part not in text] == []


def test_the_choices_for_a_paper(workbench, tmp_path):
    command = "convert", "cv-syllables", tmp_path / "a.typ", "--learn"
    looks = "--combination", "--lettered", "--small-caps", "--hasse"
    workbench(*command, *looks, "--input", "VCVC", "--constraints", "Onset, Parse", "--candidates", 2)
    api.save(
        api.learn(api.load("cv-syllables")).project,
        tmp_path / "b.typ",
        **dict.fromkeys(("combination", "lettered", "small_caps", "hasse"), True),
        inputs=["/VCVC/"],
        constraints="Onset, Parse",
        candidates=2,
    )
    text = (tmp_path / "a.typ").read_text("utf-8")
    assert text == (tmp_path / "b.typ").read_text("utf-8")
    assert text.count("columns: 4") == text.count("table(") == 1 and '"b.' in text and '"c.' not in text
    for arguments, words in (
        (("--input", "CCCCCCC"), "no tableau has the input"),
        (("--constraints", ""), "not a list of constraints"),
        (("--candidates", "0"), "a number from 1"),
        (("--comparative", "--combination"), "choose one"),
    ):
        assert words in workbench(*command, *arguments, status=2)

"""Whatever is exported comes back, and whatever is damaged gives a project or an InputError."""

import csv
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.formats import samples
from tests.formats.samples import contents, projects
from workbench.core.errors import InputError
from workbench.formats import export, open_file, open_text, with_data


@pytest.mark.parametrize("extension", [".toml", ".txt", ".csv", ".xlsx"])
@given(document=projects())
def test_tables_come_back(tmp_path_factory, extension, document):
    path = tmp_path_factory.mktemp("trip") / f"a{extension}"
    assume(not any("rewards will be taken" in note for note in export(document, path)))
    back = open_file(path).document
    assert [each.name for each in back.constraints] == [each.name for each in document.constraints]
    assert (contents(back), back.fixed) == (contents(document), document.fixed)


@given(document=projects(fractions=False))
def test_praat_files_come_back(tmp_path_factory, document):
    document = replace(document, tableaux=tuple({each.input: each for each in document.tableaux}.values()))
    export(document, path := tmp_path_factory.mktemp("trip") / "a.OTGrammar")
    back = open_file(path).document
    if document.problem.data:
        back = with_data(back, path.with_suffix(".PairDistribution")).document
    assert (contents(back), back.fixed, back.grammar) == (
        contents(document),
        document.fixed,
        document.grammar,
    )


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
@pytest.mark.parametrize("text", [samples.STAIRCASE, samples.OVERT])
def test_hidden_structure_comes_back(tmp_path, extension, text):
    export(document := open_text(text).document, tmp_path / f"a{extension}")
    back = open_file(tmp_path / f"a{extension}").document
    assert (back.hidden, back.problem.data, contents(back)) == (
        True,
        document.problem.data,
        contents(document),
    )


def test_otsoft_says_what_it_cannot_hold_and_invents_no_winner(tmp_path):
    notes = " ".join(export(open_text(samples.STAIRCASE).document, tmp_path / "a.txt"))
    assert "no place for overt forms" in notes and "No winner is marked" in notes
    assert not open_file(tmp_path / "a.txt").document.problem.data


def test_csv_cells_are_not_formulas(tmp_path):
    export(open_text("\t\t\t+voice\n=la\t-ing\t1\t-1\n\tb\t\t1\n").document, path := tmp_path / "a.csv")
    assert list(csv.reader(path.read_text("utf-8").splitlines()))[2] == [" =la", " -ing", "1", "-1"]


_PIECES = [
    b"",
    b"\t",
    b"\n",
    b",",
    b'"',
    b"-1",
    b"0",
    b"9" * 30,
    b"1e999",
    b"\xff",
    b"\0",
    b"<",
    b"!",
    b"nan",
    b"1/0",
    b"W",
]
_CHANGES = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 2, 9, 40, 9999]), st.sampled_from(_PIECES)), max_size=4
)


@pytest.mark.parametrize("name", [*samples.TEXTS, ".xlsx", ".toml"])
def test_damage_gives_a_project_or_a_message(tmp_path, name):
    grammar, path = open_text(samples.OTSOFT).document, tmp_path / f"damaged{name}"
    if name.startswith("."):
        export(grammar, path)
    whole = samples.TEXTS[name].encode() if name in samples.TEXTS else path.read_bytes()

    @settings(max_examples=100)
    @given(_CHANGES)
    def check(changes):
        data = whole
        for share, length, piece in changes:
            data = data[: (at := int(share * len(data)))] + piece + data[at + length :]
        path.write_bytes(data)
        for read in (open_file, lambda path: with_data(grammar, path)):
            with suppress(InputError):
                assert isinstance(read(path).document.faults(), list)

    check()

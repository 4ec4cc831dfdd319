"""Small model-written files of the kinds that linguists keep, each with its right reading."""

from pathlib import Path

import pytest

from tests.formats.samples import contents
from workbench import api
from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.sentences import force_of
from workbench.formats import open_file, open_text
from workbench.formats.choices import Ambiguous, Choices, doubts_in

FOLDER = Path(__file__).parent / "as-kept"


def read(name, **choices):
    return open_file(FOLDER / name, Choices(**choices))


@pytest.mark.parametrize(
    ("name", "constraints", "sizes", "winners", "marks"),
    [
        ("solver-columns.txt", "NoCoda Max", [2, 2], "tak pi", 4),
        ("solver-otsoft-layout.txt", "NoCoda Max", [2], "tak ta", 2),
        ("solver-remark-below.txt", "NoCoda Max", [2], "tak ta", 2),
        ("weights-taken-for-names.txt", "NoCoda Max", [2], "tak ta", 2),
        ("weights-row-beside-input.csv", "Ident Max NoCoda", [3], "", 4),
        ("harmony-columns-as-constraints.csv", "A B", [2], "a b", 2),
        ("ranking-values-row.csv", "NoCoda Max", [2], "ta", 2),
        ("hybrid-tableau.md", "NoCoda Dep Onset Max", [5], "ta", 6),
        ("hybrid-tableau.txt", "NoCoda Dep Max", [3], "ta", 3),
        ("combination-tableau-read-as-sentences.txt", "*Coda Max", [2], "pa", 2),
        ("markdown-escaped-stars.md", "NoCoda Max", [2], "ta", 2),
        ("ot-tableau.tex", "NoCoda Max", [2], "ta", 2),
        ("tabular.tex", "NoCoda Max", [2], "ta", 2),
        ("phonotactic-prob-column.txt", "*CC *VV", [3], "pata pta", 2),
        ("id-before-winner.txt", "NoCoda Max", [2], "ta", 2),
        ("subject-item-columns.txt", "NoCoda Max", [2, 2], "tak ta tak ta", 4),
        ("lexeme-column.txt", "NoCoda Max", [2], "ta", 2),
        ("arrow-winner.txt", "NoCoda Max", [2], "ta", 2),
        ("arrow-column.txt", "NoCoda Max", [2], "ta", 2),
        ("unsorted-rows.csv", "A B", [2, 2], "a c", 4),
        ("negative-marks-reverse-ranking.txt", "*Coda Max", [2], "pa", 2),
        ("second-sheet.xlsx", "NoCoda Max", [2], "ta", 2),
        ("praat-body-no-header.txt", "NoCoda Max", [2], "", 2),
        ("pairs-no-header.txt", "", [1, 1], "ta pi", 0),
        ("lower.OTGrammar", "A B", [2], "", 3),
        ("grammar-and-pairs.Collection", 'A "q" B C', [3, 2], "xa ya", 4),
    ],
)
def test_tableaux_are_read_with_no_question(name, constraints, sizes, winners, marks):
    document, notes = read(name)
    assert " ".join(each.name for each in document.constraints) == constraints
    assert list(map(len, document.table)) == sizes
    assert " ".join(each.form for each in document.problem.data) == winners
    assert sum(each.violations.sum() for each in document.tableaux) == marks
    assert not doubts_in(notes)


@pytest.mark.parametrize(
    ("name", "model", "values"),
    [
        ("harmony-columns-as-constraints.csv", "maxent", (3, 1)),
        ("weights-taken-for-names.txt", "maxent", (0.85, 0)),
        ("weights-row-beside-input.csv", "hg", (2.5, 1, 4)),
        ("ranking-values-row.csv", "stochastic-ot", (100, 100)),
    ],
)
def test_a_row_of_numbers_is_the_starting_grammar(name, model, values):
    start = read(name).document.start
    assert (start.model, start.values) == (model, values)


def test_what_is_learned_from_them():
    def report(name, learner):
        return api.learn(read(name).document, learner).report

    assert report("solver-columns.txt", "maxent")["log_likelihood"] == pytest.approx(-1.386, abs=1e-3)
    assert report("negative-marks-reverse-ranking.txt", "rcd")["strata"] == [["*Coda"], ["Max"]]
    assert report("unsorted-rows.csv", "rcd")["conflict"]


def test_frequencies_inputs_and_labels():
    assert read("phonotactic-prob-column.txt").document.tableaux[0].frequencies.tolist() == [0.6, 0.4, 0]
    assert read("weights-row-beside-input.csv").document.tableaux[0].input == "/tad/"
    labels = [each.labels for each in read("subject-item-columns.txt").document.tableaux]
    assert labels == [{"Subject": (subject, subject), "Item": ("1", "1")} for subject in "12"]
    for document in (
        read("pairs-no-header.txt").document,
        read("pairs-with-spaces.txt").document,
    ):
        assert contents(document) == [("tak", [("ta", 7, [])]), ("pim", [("pi", 3, [])])]


@pytest.mark.parametrize(
    ("name", "training", "tests"),
    [
        ("unintelligible-kept.cha", ["the cat slept."], []),
        ("prosody-in-words.cha", ["the dog slept."] * 3, []),
        ("bare-time-stamp.cha", ["did the dog sleep?"], []),
        ("childes-db.csv", ["the dog slept.", "did the cat sleep?"], []),
        ("conllu-plus.conllup", ["Sue sleeps ."], []),
        ("tags-without-trees.conllu", ["Hunde bellen ."], []),
        ("lettered-examples-lost.txt", ["John kissed Mary.", "Sue saw John."], ["*John Mary kissed."]),
        (
            "pdf-asterisk-learned.txt",
            ["John kissed Mary.", "Sue saw John.", "Mary saw Sue."],
            ["*John Mary kissed."],
        ),
        (
            "query-star-learned.txt",
            ["John kissed Mary.", "Sue saw John.", "Mary saw Sue."],
            ["*John Mary kissed."],
        ),
    ],
)
def test_sentences(name, training, tests):
    document = read(name).document
    assert ([each.text for each in document.training], [each.text for each in document.tests]) == (
        training,
        tests,
    )
    assert all(bool(each.tags) == ("conllu" in name) for each in document.training)


def test_final_marks_of_other_scripts():
    assert [force_of(each.text) for each in read("final-marks.conllu").document.training] == ["?", "?", "."]


@pytest.mark.parametrize(
    ("name", "input"), [("macroman-garbled.txt", "pát"), ("cp1251-garbled.txt", "ход"), ("mixed.txt", None)]
)
def test_a_file_that_is_not_in_unicode_has_its_encoding_named(name, input):
    document, notes = read(name)
    [doubt] = doubts_in(notes)
    assert "was read as" in doubt and "--encoding" in doubt
    assert input in (None, document.tableaux[0].input)
    assert not doubts_in(read(name, encoding="latin-1").notes)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("empty-form.conllu", "line 1 is not CoNLL-U"),
        ("thousands-point.txt", "row 2, column 3 .* “1.200” is ambiguous"),
        ("broken-off.cha", "no training sentence.*2 broken off, 1 partly unintelligible"),
        ("date.xlsx", "cell B3.* into a date"),
        ("formula-if.xlsx", "cell D3.* has no stored value"),
    ],
)
def test_refusals_name_the_cause(name, message):
    with pytest.raises(InputError, match=message):
        read(name)


def test_the_ucla_learners_data_open_as_a_word_list():
    document, _ = read("ucla-learning-data.txt")
    assert [each[1:] for each in document.entries] == [("P", 120), ("P L", 40), ("S T", 65)]


def test_an_ambiguous_file_is_refused_with_the_option_that_settles_it():
    with pytest.raises(Ambiguous) as refusal:
        read("language-column-ignored.csv")
    assert "--language de" in refusal.value.advice
    with pytest.raises(Ambiguous) as refusal:
        open_text("A1\tB2\nC3\tD4\n")
    assert "--as pairs" in refusal.value.advice


def test_a_language_or_a_sheet_can_be_chosen():
    german = read("language-column-ignored.csv", language="de").document
    assert contents(german) == [("y", [("a", 0, [0, 1]), ("b", 1, [1, 0])])]
    assert not read("second-sheet.xlsx", sheet="scratch").document.problem.data

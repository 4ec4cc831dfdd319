"""How columns and rows get their roles, on model-written sheets that all hold the same two tableaux."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import contents
from workbench.core.errors import InputError
from workbench.core.origin import RowChoice
from workbench.formats import export, languages, open_file, open_text, project_file
from workbench.formats.choices import Ambiguous, Choices, doubts_in
from workbench.formats.sources import Pasted
from workbench.project.sheets.tableaux import TableauxSheet

MARKS = [[1, 0], [0, 1]]
VARYING = [(word, [(word, 3, MARKS[0]), (word[:2], 7, MARKS[1])]) for word in ("tak", "pim")]
WINNERS = [(word, [(word, 0, MARKS[0]), (word[:2], 1, MARKS[1])]) for word in ("tak", "pim")]


def sheet(*head, rows, foot=""):
    """`rows` is one tableau, in which {0} stands for the input and {1} for it without its coda."""
    return "\n".join([*head, *(rows.format(word, word[:2]) for word in ("tak", "pim")), foot])


def read(text, **choices):
    return open_file(Pasted(text), Choices(**choices))


PLAIN = sheet("input,output,freq,NoCoda,Max", rows="{0},{0},3,1,0\n{0},{1},7,0,1")
WORKED = "{0},{0},3,1,0,1.5,0.223,0.27\n{0},{1},7,0,1,0.5,0.607,0.73"
SOLVER = {
    "weights above": sheet(
        ",,weights:,1.5,0.5",
        "Input,Candidate,Obs,NoCoda,Max,Score,P*,Predicted",
        rows=WORKED,
        foot=",,,,,,Log likelihood,-12.3",
    ),
    "headings in the row of weights": sheet(
        "Deletion", ",,,NoCoda,Max", ",,,1.5,0.5,H,eH,p", rows=WORKED, foot="\nSolver: GRG"
    ),
    "no headings for the working": sheet(",,,NoCoda,Max", ",,,1.5,0.5", rows=WORKED),
    "headings that mean nothing": sheet(",,,NoCoda,Max,Eins,Zwei,Drei", ",,,1.5,0.5", rows=WORKED),
    "a sum on top": sheet(
        "Log likelihood,-6.1", ",,,NoCoda,Max,H,eH,p", ",,,1.5,0.5", rows=WORKED, foot=",,20,,,,1.66,2"
    ),
    "a row for Z": sheet("input,output,freq,NoCoda,Max,H,eH,p", ",,,1.5,0.5", rows=WORKED + "\n,Z,,,,,0.83"),
    "weights beneath": PLAIN + "weights,,,1.5,0.5",
    "weights in the names": PLAIN.replace("NoCoda,Max", "NoCoda (w=1.5),Max (w=0.5)"),
    "negative weights": sheet(",,,NoCoda,Max", ",,,-1.5,-0.5", rows="{0},{0},3,1,0\n,{1},7,0,1"),
    "priors too": sheet(
        ",,,NoCoda,Max", ",,weight,1.5,0.5", ",,mu,0,0", ",,sigma,9,9", rows="{0},{0},3,1\n,{1},7,,1"
    ),
    "working on the left": sheet(
        "input,output,obs,predicted,H,NoCoda,Max",
        ",,,,,1.5,0.5",
        rows="{0},{0},3,0.27,1.5,1,0\n{0},{1},7,0.73,0.5,0,1",
    ),
    "frequency on the right": sheet(
        "input,output,NoCoda,Max,H,p,observed",
        ",,1.5,0.5",
        rows="{0},{0},1,0,1.5,0.27,3\n{0},{1},0,1,0.5,0.73,7",
    ),
}


@pytest.mark.parametrize("name", SOLVER)
def test_a_solver_sheet_gives_its_constraints_and_their_weights_with_no_question(name):
    document, notes = read(SOLVER[name])
    assert [each.name for each in document.constraints] == ["NoCoda", "Max"]
    assert (contents(document), document.start.values, doubts_in(notes)) == (VARYING, (1.5, 0.5), [])


@pytest.mark.parametrize(
    "text",
    [
        sheet(
            "Wort;Form;Anzahl;NoCoda;Max;Wert;Teil", rows="{0};{0};3;1;0;1,5;0,223\n{0};{1};7;0;1;0,5;0,607"
        ).replace("Anzahl", "n"),
        sheet(
            "input,output,freq,NoCoda,Max,,Constraint,Weight",
            rows="{0},{0},3,1,0,,NoCoda,1.2\n{0},{1},7,0,1",
            foot=",,,,,,AIC,28",
        ),
        PLAIN + "\nSummary\nword,form,observed,predicted,diff\ntak,tak,0.3,0.31,0.01\ntak,ta,0.7,0.69,0.01",
        PLAIN + "Total,,20,2,2",
        PLAIN + "\nLog likelihood:,-61.2",
        "Constraint,Weight\nNoCoda,1.5\nMax,0.5\n\n\n\n" + PLAIN,
        sheet("input,output,observed %,count,NoCoda,Max", rows="{0},{0},30%,3,1,0\n{0},{1},70%,7,0,1"),
        sheet("Word,Variant,N,NoCoda,Max", rows="{0},{0},3,1,0\n{0},{1},7,0,1"),
        PLAIN.replace(",", "   "),
    ],
)
def test_what_stands_around_a_table_is_not_part_of_it(text):
    document = read(text).document
    assert ([each.name for each in document.constraints], contents(document)) == (["NoCoda", "Max"], VARYING)


@pytest.mark.parametrize(
    "text",
    [
        sheet(",,,Markedness,", "Input,Output,Winner,NoCoda,Max", rows="{0},{0},,*,\n,{1},☞,,*"),
        sheet("UR,SR,candidate,NoCoda,Max", rows="{0},{1},{0},1,0\n{0},{1},{1},0,1"),
        sheet("input,output,NoCoda,Max,optimal", rows="{0},{0},1,0,no\n{0},{1},0,1,yes"),
        sheet(rows="Input: {0}\t\t\tNoCoda\tMax\na.\t\t{0}\t*!\nb.\t=>\t{1}\t\t*\n\nSo the coda has to go."),
        sheet(rows="Input: {0}\nCandidates\tNoCoda\tMax\n{0}\t*!\n⇒ {1}\t\t*"),
        sheet(rows="weight\t2\t1\n{0}\tNoCoda\tMax\tH\n{0}\t-1\t\t-2\n☞ {1}\t\t-1\t-1\n"),
        sheet(rows="{0}\tNoCoda\tMax\n{0}\tW\tL\n☞ {1}"),
        sheet(rows="{0}\tNoCoda\tMax\n{0}\tW1\tL\n{1}\t\t1"),
    ],
)
def test_ways_of_pointing_out_the_winner(text):
    assert contents(read(text).document) == WINNERS


def test_a_losers_empty_cell_is_an_e_and_a_letter_must_agree_with_the_marks():
    text = "/x/\tA\tB\tC\n☞ a\t\t*\t*\nb\tW\tL\n"
    assert read(text).document.tableaux[0].violations.tolist() == [[0, 1, 1], [1, 0, 1]]
    with pytest.raises(InputError, match=r"row 3, column 3 \(B\): this cell has L, but no fewer"):
        read(text.replace("\tL", "\tL **"))


@pytest.mark.parametrize(
    "text",
    [
        ",,,Ident,Harmony,H,Total\nia,ia,,,1,,1\n,ie,1,1,,1\nue,ue,,,1,2\n,ua,1,1,,,2",
        "input,output,freq,Id,Subject,Z,Ident\na,a,1,0,0,1,0\na,i,0,1,1,0,2\na,e,0,0,1,0,1\n"
        "u,o,0,1,0,0,1\nu,u,1,0,0,2,0",
        "input,output,freq,A,B,C,Listed\na,a,1,1,0,0,0.37\na,b,0,0,1,0,0\nc,c,1,1,0,0,1.82\nc,d,0,0,1,1,0",
    ],
)
def test_constraints_that_only_look_like_calculations_or_labels_are_kept(text):
    assert len(read(text).document.constraints) == 4


@given(
    marks=st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=3), min_size=6, max_size=6),
    weights=st.lists(st.integers(11, 290).filter(lambda each: each % 10), min_size=3, max_size=3),
    weights_shown=st.booleans(),
    sign=st.sampled_from([1, -1]),
)
def test_maxent_working_is_known_by_its_numbers_alone(marks, weights, weights_shown, sign):
    marks = [[1, 0, 0], [0, 1, 0], *marks]
    harmonies = [sum(map(int.__mul__, row, weights)) / 100 for row in marks]
    lines = [",,,A,B,C,u,v,y,q", ",,," + ",".join(str(each / 100) for each in weights) * weights_shown]
    for at, (row, harmony) in enumerate(zip(marks, harmonies, strict=True)):
        total = math.exp(-harmony) + math.exp(-harmonies[at ^ 1])
        working = [sign * harmony, math.exp(-harmony), total, math.exp(-harmony) / total]
        lines.append(
            ",".join([f"in{at // 2}", f"c{at}", "1", *map(str, row), *(f"{each:.4f}" for each in working)])
        )
    document = read("\n".join(lines)).document
    assert [row for each in document.tableaux for row in each.violations.tolist()] == marks


@given(order=st.permutations(range(7)))
def test_columns_may_come_in_any_order(order):
    text = sheet("input,output,freq,NoCoda,Max,H,eH", rows="{0},{0},3,1,0,1.5,0.223\n{0},{1},7,0,1,0.5,0.607")
    document, notes = read("\n".join(",".join(line.split(",")[at] for at in order) for line in text.split()))
    # Only a constraint that stands apart from the other may be taken for a label, and then it is said.
    if [each.name for each in document.constraints] == ["NoCoda", "Max"]:
        assert contents(document) == VARYING
    assert {each.name for each in document.constraints} == {"NoCoda", "Max"} or doubts_in(notes)


LABELLED = "speaker,input,output,freq,NoCoda,Max,gloss\n" + "".join(
    f"{speaker},{word},{form},{count},{int(form == word)},{int(form != word)},={word}\n"
    for speaker in (1, 2)
    for word in ("tak", "pim")
    for form, count in ((word, speaker), (word[:2], 7))
)


@given(rows=st.permutations(LABELLED.splitlines()[1:]))
def test_rows_may_come_in_any_order(rows):
    def held(document):
        return {
            (
                each.input,
                *set(each.labels["speaker"]),
                frozenset(zip(each.forms, each.frequencies, strict=True)),
            )
            for each in document.tableaux
        }

    shuffled = read("\n".join([LABELLED.splitlines()[0], *rows])).document
    assert held(shuffled) == held(read(LABELLED).document) and len(shuffled.tableaux) == 4


@pytest.mark.parametrize("extension", [".toml", ".csv", ".xlsx"])
def test_labels_are_saved_and_exported(tmp_path, extension):
    document = read(LABELLED).document
    export(document, tmp_path / f"a{extension}")
    assert open_file(tmp_path / f"a{extension}").document.tableaux == document.tableaux
    assert "no place for labels" in export(document, tmp_path / "a.txt")[0]


def test_labels_follow_their_rows_through_edits():
    document = TableauxSheet(read(LABELLED).document).with_row_at(1)
    document = TableauxSheet(document).changed({1: {"form": "taka", "label:gloss": "dog"}})
    assert document.tableaux[0].labels == {"speaker": ("1", "", "1"), "gloss": ("=tak", "dog", "=tak")}
    assert project_file.loads(project_file.dumps(document)) == document


def test_a_guess_at_the_frequency_is_a_doubt_until_the_user_settles_it():
    text = PLAIN.replace("freq", "Treffer").replace(",7,", ",700,")
    assert "“Treffer” was taken as the frequency" in doubts_in(read(text).notes)[0]
    for role, constraints in (("frequency", 2), ("constraint", 3), ("label", 2), ("ignore", 2)):
        document, notes = read(text, columns=(("treffer", role),))
        assert (len(document.constraints), bool(document.problem.data)) == (constraints, role == "frequency")
        assert not doubts_in(notes) and document.label_names == ("Treffer",) * (role == "label")


def test_a_column_with_no_heading_is_chosen_by_its_number_or_letter():
    text = PLAIN.replace(",1,0\n", ",1,0,2\n")
    with pytest.raises(Ambiguous, match="no heading") as refusal:
        read(text)
    assert "--column 6=constraint or --column 6=ignore" in refusal.value.advice
    assert read(text, columns=(("6", "constraint"),)).document.constraints[2].name == "Column F"
    assert contents(read(text, columns=(("F", "ignore"),)).document) == VARYING


def test_a_chosen_row_is_found_again_after_rows_are_inserted():
    text = PLAIN + "pim,odd one,5,1,1"
    choice = RowChoice(6, "ignore", "pim odd one")
    assert contents(read("Title\n\n" + text.replace("5,1,1", "6,1,1"), rows=(choice,)).document) == VARYING
    assert contents(read(text, rows=(replace(choice, words=None),)).document) == VARYING


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"columns": (("Dep", "label"),)}, "no column “Dep”; the columns are input, output"),
        ({"columns": (("Max", "weight"),)}, "cannot have the role “weight”"),
        ({"columns": (("Max", "input"), ("NoCoda", "input"))}, "cannot both"),
        ({"rows": (RowChoice(99, "ignore"),)}, "no row 99"),
        ({"sheet": "data"}, "it has no sheets"),
        ({"language": "en"}, "has no language column"),
        ({"kind": "paradigms"}, "its cells are numbers"),
    ],
)
def test_a_choice_that_fits_nothing_is_refused(choices, message):
    with pytest.raises(InputError, match=message):
        read(PLAIN, **choices)


@pytest.mark.parametrize(
    "text",
    [
        "zv a dzv a\nN i\nbh u p",
        "item\tscore\nK R\t0.93\nP L\t0.8",
        "/tak/ NoCoda Max\n☞ ta *\ntak *!",
    ],
)
def test_what_is_not_recognised_becomes_neither_constraints_nor_sentences(text):
    with pytest.raises(Ambiguous):
        open_text(text)


def test_the_user_can_say_what_a_file_holds():
    assert len(read("S V O\nS Aux V", kind="sentences").document.training) == 2
    assert contents(read(PLAIN.partition("\n")[2], kind="tableaux").document) == VARYING


def test_each_language_of_a_table_of_tableaux_is_a_language_of_an_experiment(tmp_path):
    rows = "en,{0},{0},1,1,0\nen,{0},{1},0,0,1\nto,{0},{0},0,1,0\nto,{0},{1},1,0,1"
    (path := tmp_path / "a.csv").write_text(sheet("language,input,output,freq,NoCoda,Max", rows=rows))
    found = languages(read(PLAIN).document, path)
    assert list(found) == ["en", "to"] and contents(found["to"].document) == WINNERS


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        # A constraint on obstruents is not the observed frequency.
        (
            "input,output,VoicedObs,Id\nbd,pt,0,2\nbd,bd,2,0",
            "VoicedObs Id",
            [("bd", [("pt", 0, [0, 2]), ("bd", 0, [2, 0])])],
        ),
        # Vowel harmony stands next to the harmony score.
        (
            "input,output,freq,Id,Harmony,H,eH\nia,ia,1,0,1,2.5,0.082\nia,ie,3,1,0,0.5,0.607",
            "Id Harmony",
            [("ia", [("ia", 1, [0, 1]), ("ie", 3, [1, 0])])],
        ),
        # Inputs and candidates may be words that are also headings.
        ("set\tA\n☞ se\t*\nword\tA\n☞ wor\t*", "A", [("set", [("se", 1, [1])]), ("word", [("wor", 1, [1])])]),
        (",,,A,B\nin,output,1,1,0\n,form,,,", "A B", [("in", [("output", 1, [1, 0]), ("form", 0, [0, 0])])]),
        # A winner with no hand may come last.
        (
            "/x/\tA\tB\n" + "".join(f"{form}\tW\tL\n" for form in "abcd") + "f",
            "A B",
            [("/x/", [*((form, 0, [1, 0]) for form in "abcd"), ("f", 1, [0, 1])])],
        ),
        # The marks may come first.
        ("A\tB\t/x/\n\t*!\ta\n*\t\t☞ b", "A B", [("/x/", [("a", 0, [0, 1]), ("b", 1, [1, 0])])]),
        # Tableaux with no inputs are still apart.
        (
            "Candidates\tA\n☞ a\t*\nc\nCandidates\tA\n☞ b\t**",
            "A",
            [("any", [("a", 1, [1]), ("c", 0, [0])]), ("any", [("b", 1, [2])])],
        ),
    ],
)
def test_tables_that_invite_a_wrong_guess(text, names, expected):
    document = read(text).document
    assert ([each.name for each in document.constraints], contents(document)) == (names.split(), expected)

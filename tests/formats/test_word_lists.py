"""Word lists as people keep them, the UCLA learner's grammars, and the project file."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.phonotactics.languages import EXPRESSIONS, SEGMENTS, harmony, listed
from workbench import api, formats
from workbench.core.errors import InputError
from workbench.core.ot.phonotactics.document import Nonce
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.formats import open_text, project_file
from workbench.formats.choices import TEST_WORDS, Ambiguous, Choices

FEATURES = "\tsyll\tvoice\thigh\nzv\t-\t+\t0\nsv\t-\t-\t0\na\t+\t0\t-\ni\t+\t0\t+\n"
ONCE, COUNTED = [("pata", 1), ("kiʃu", 1)], [("pata", 3), ("kiʃu", 1200)]


def written(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return folder / f"{next(iter(files))}.txt"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pata\nkiʃu\n", ONCE),
        ("Word\r\n\r\npata \r\nkiʃu", ONCE),
        ("gloss,word,IPA\ndog,pata,pata\ncat,kishu,kiʃu\n", ONCE),
        ("word\trating\npata\t3\nkiʃu\t1200\n", ONCE),
        ("Some words\nword\npata\nkiʃu\n", ONCE),
        ("pata\t3\nkiʃu\t1200\n", COUNTED),
        ("pata,3\nkiʃu,1200\ntotal,1203\n", COUNTED),
        ("pata 3\nkiʃu 1200\n", COUNTED),
        ("My roots\n\nroot;freq\npata;3\nkiʃu;1200\n", COUNTED),
        ("p a t a 3\nk  i ʃ u 1\n", [("p a t a", 3), ("k  i ʃ u", 1)]),
        ("p r\ns r\nh r\nk\n", [("p r", 1), ("s r", 1), ("h r", 1), ("k", 1)]),
        ("B L IH1 K\nAH0 B AW1 T\n", [("B L IH1 K", 1), ("AH0 B AW1 T", 1)]),
    ],
)
def test_a_word_list_opens_as_one(text, words):
    document, _ = open_text(text)
    assert document.kind == "phonotactics" and document.faults() == []
    assert [each[1:] for each in document.entries] == words


def test_the_overt_forms_of_a_built_in_system_still_open_in_it():
    assert open_text("L H1 L\nL1 L\n").document.system == "metrical-stress"


def test_a_word_with_an_unknown_segment_is_named_and_the_rest_are_kept():
    document, _ = open_text("pata\nki$u\nbala\n")
    assert "“ki$u”: “$” is not in the feature table" in document.faults()[-1].message
    assert len(document.word_list.words) == 2 and api.learn(document).report["left_out"] == ["ki$u"]


def test_other_segments_need_a_table_which_may_lie_beside_the_list(tmp_path):
    path = written(tmp_path, words="zv a sv i\nsv i\n")
    with pytest.raises(Ambiguous, match="feature table of its own"):
        formats.open_file(path)
    written(tmp_path, Features=FEATURES)
    document, notes = formats.open_file(path)
    assert document.faults() == [] and "Features.txt" in notes[-1]


def test_a_table_takes_the_place_of_arpabet(tmp_path):
    path = written(tmp_path, words="S T\nT\n", table="\tcont\nS\t+\nT\t-\n")
    assert api.load(path).segments == (("S", "s"), ("T", "t"))
    assert api.load(path, features=tmp_path / "table.txt").inventory.table.features == ("cont",)


def test_the_user_chooses_the_columns(tmp_path):
    path = written(tmp_path, words="spelling\tsaid\tfamiliarity\npatta\tpata\t3\nkishu\tkiʃu\t1200\n")
    document = api.load(path, columns={"said": "output", "familiarity": "frequency", "spelling": "ignore"})
    assert [each[1:] for each in document.entries] == COUNTED


def test_one_language_of_several_must_be_chosen(tmp_path):
    path = written(tmp_path, words="language\tform\nA\tpata\nB\tkiʃu\n")
    with pytest.raises(Ambiguous, match="2 languages"):
        api.load(path)
    assert [each.form for each in api.load(path, language="B").entries] == ["kiʃu"]


@pytest.mark.parametrize(
    ("text", "nonces"),
    [
        ("tapa\n", [("tapa", None, "")]),
        ("tapa, atp", [("tapa", None, ""), ("atp", None, "")]),
        (
            "t r\tgood\ns r\tbad\nt\tgood\n",
            [("t r", None, "good"), ("s r", None, "bad"), ("t", None, "good")],
        ),
        (
            "tapa\tgood\natp\tbad\npa\tgood\n",
            [("tapa", None, "good"), ("atp", None, "bad"), ("pa", None, "good")],
        ),
        (
            "item;spelling;n;rating;form\n1;Tappa;9;4,5;tapa\n2;Attp;9;NA;atp\n",
            [("tapa", 4.5, ""), ("atp", None, "")],
        ),
        ("tapa\t-1.5\natp\t0\n", [("tapa", -1.5, ""), ("atp", 0, "")]),
    ],
)
def test_test_words_have_ratings_or_labels(tmp_path, text, nonces):
    document, _ = formats.with_data(listed(["pata"]), written(tmp_path, test=text), Choices(kind=TEST_WORDS))
    assert list(document.nonces) == nonces and len(document.entries) == 1


def test_both_layouts_of_a_ucla_grammar_are_read(tmp_path):
    older = "*[+word_boundary][^-voice]\t(tier=default)\t1.5\n*[+high][][-word_boundary]\t(tier=Vowel)\t2\n"
    newer = "projection\tconstraint\tweight\tobserved\n"
    newer += "default\t[+wb][^-voice]\t1.5\t1,200\n+syll\t[+high][][-wb]\t2\t0\n"
    written(tmp_path, older=older, newer=newer, features=FEATURES, projections="Vowel\t+syll\thigh\t3\n")
    for name in ("older.txt", "newer.txt"):
        document = api.load(tmp_path / name)
        assert [each.name for each in document.constraints] == ["*#[^-voice]", "*[+high][][] on [+syll]"]
        assert [harmony(document, each) for each in ("sv a", "zv i sv a sv a")] == [0, -3.5]


def test_a_bad_row_of_a_grammar_is_named():
    with pytest.raises(InputError, match="line 3: “heavy” is not a number"):
        open_text("projection\tconstraint\tweight\ndefault\t[+wb][+son]\t1\ndefault\t[+son]\theavy\n")


@given(st.lists(st.text(SEGMENTS, min_size=1, max_size=7), min_size=1))
def test_a_grammar_written_for_the_ucla_learner_gives_the_same_scores(tmp_path, words):
    writable = [each for each in EXPRESSIONS if "₀" not in each]
    document = listed(
        SEGMENTS, writable, start=Phonotactics(tuple(1.5**each for each in range(len(writable))))
    )
    assert not any("cannot" in each for each in formats.export(document, tmp_path / "grammar.txt"))
    read = api.load(tmp_path / "grammar.txt")
    assert [harmony(read, each) for each in words] == pytest.approx(
        [harmony(document, each) for each in words]
    )


def test_what_the_ucla_learner_cannot_say_is_named(tmp_path):
    notes = formats.export(listed(SEGMENTS, ["*iC₀#", "*CC", "*ta|tat"]), tmp_path / "grammar.txt")
    assert "cannot say *iC₀# and *ta|tat" in notes[0]


def test_an_exported_word_list_reads_back(tmp_path):
    document = listed({"tʃaːk": 2, "pata": 1})
    formats.export(document, tmp_path / "list.tsv")
    read = api.load(tmp_path / "list.tsv")
    assert sorted(each[1:] for each in read.entries) == [("p a t a", 1), ("tʃ aː k", 2)]
    assert read.feature_table and read.faults() == []


def test_the_published_grammar_of_shona_gives_its_published_scores(corpora):
    folder = corpora / "phonotactics" / "shona"
    rows = [
        each.split("\t") for each in (folder / "published-scores.tsv").read_text("utf-8").splitlines()[1:]
    ]
    items = api.score(api.load(folder / "published-grammar.txt"), folder / "published-scores.tsv")["items"]
    assert [each["form"] for each in items] == [each[0] for each in rows]
    assert [each["harmony"] for each in items] == pytest.approx(
        [float(each[2]) for each in rows], abs=0.00201
    )


texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=6)


@given(
    st.dictionaries(texts, st.integers(0, 99)),
    st.lists(st.builds(Nonce, texts, st.none() | st.floats(-9, 9), texts)),
)
def test_a_project_is_saved_whole(words, nonces):
    document = listed(
        words, ["*CC"], nonces=tuple(nonces), learned=Phonotactics((1.5,), expected={"*CC": 7.5})
    )
    assert project_file.loads(project_file.dumps(document)) == document


def test_format_6_keeps_a_word_list_with_its_grammar():
    """This file is never to be changed: it stands for what users have saved."""
    document = project_file.read(Path(__file__).parent / "format-6" / "phonotactics.toml")
    assert document.entries[1][1:] == ("sv i zv i", 2) and document.nonces[0] == ("a zv", 1.5, "odd")
    assert [each.constraint.name for each in document.switched_off] == ["*VV"]
    assert (harmony(document, "a zv"), document.expected(1), document.start.values) == (-5.5, 12, (1, 0))
    assert project_file.loads(project_file.dumps(document)) == document
    assert harmony(replace(document, learned=None), "a zv") == -1

"""Reading forms and feature tables as linguists type them."""

from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import InputError
from workbench.core.phonology.alphabet import alphabet_of
from workbench.core.phonology.data import bundled_table
from workbench.core.phonology.features import table_of
from workbench.core.phonology.forms import read_form
from workbench.core.phonology.inventory import Inventory

IPA = alphabet_of(None)


def symbols(text, alphabet=IPA):
    return [each.symbol for each in read_form(alphabet, text).segments]


def value(symbol, feature, alphabet=IPA):
    return alphabet.segment(symbol).values[alphabet.table.feature(feature).columns[0]]


@pytest.mark.parametrize(
    "spellings",
    [
        ["t͡ʃaːk", "tʃa:k", "ʧaːk", "t͜ʃaːk", "/tʃaːk/", "[t͡ʃaːk]", "tʃ aː k", " tʃaːk\u200b"],
        ["gád", "ɡád", normalize("NFD", "gád")],
        ["kʷʰa", "kʰʷa"],
        ["t͡sa", "ʦa", "ts a"],
        ["ˈpata", "pˈata", "ˈpa.ta"],
    ],
)
def test_spellings_of_one_form_have_the_same_segments(spellings):
    assert len({read_form(IPA, each).segments for each in spellings}) == 1


def test_only_some_affricates_need_no_tie():
    assert [len(symbols(each)) for each in ("tʃ", "dʒ", "ts", "t+ʃ", "t.ʃ")] == [1, 1, 2, 2, 2]
    assert len(symbols("ts", alphabet_of(None, (("ts", ""),)))) == 1


@pytest.mark.parametrize(
    ("symbol", "feature", "expected"),
    [
        ("tʰ", "sg", "+"),
        ("n̥", "voice", "-"),
        ("ã", "nasal", "+"),
        ("aː", "long", "+"),
        ("á", "high tone", "+"),
        ("a˩", "low tone", "+"),
        ("ɓ", "constr gl", "+"),
        ("š", "anterior", "-"),
        ("ç", "DORSAL", "+"),
    ],
)
def test_diacritics_length_and_tone(symbol, feature, expected):
    assert value(symbol, feature) == expected


def test_the_bundled_table_is_hayes_s_own(corpora):
    published = (corpora / "features/hayes-universal.tsv").read_text("utf-8")
    assert bundled_table("hayes-universal") == [line.split("\t") for line in published.splitlines()]


def test_every_textbook_form_can_be_read(corpora):
    rows = (
        line.split("\t")[1:]
        for path in corpora.glob("paradigms/textbook/*")
        for line in path.read_text("utf-8").splitlines()[1:]
    )
    forms = [form for row in rows for form in row if form]
    inventory = Inventory.of(None, (), forms)
    assert len(forms) > 1000 and inventory.unknown_symbols(forms) == []


@pytest.mark.parametrize(
    "language", ["english/onset-features", "shona/features", "quechua/features", "wargamay/features"]
)
def test_the_ucla_learner_s_tables(corpora, language):
    rows = [
        line.split("\t")
        for line in (corpora / f"phonotactics/{language}.txt").read_text("utf-8").splitlines()
    ]
    table = table_of(rows)
    segments = [symbol for symbol, _ in table.rows]
    inventory = Inventory.of(table, (), [" ".join(segments)])
    assert inventory.written(
        [inventory.spellings[each] for each in inventory.read(" ".join(segments))[0]]
    ) == " ".join(segments)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("voi", "voice"),
        ("Voice", "voice"),
        ("cons", "consonantal"),
        ("lab", "LABIAL"),
        ("ATR", "tense"),
        ("hi", "high"),
    ],
)
def test_a_feature_is_known_by_its_beginning_or_its_usual_abbreviation(name, found):
    assert IPA.table.feature(name).name == found


def test_a_table_s_own_abbreviations_are_understood():
    table = table_of([["", "syl", "cor"], ["t", "−", "+"], ["a", "+", ""]])
    assert table.feature("syllabic").columns == (0,) and table.feature("place").columns == (1,)
    assert table.rows == (("t", "-+"), ("a", "+0"))
    assert table_of([["syl", "cor"], ["t", "-", "+"], ["a", "+", "0"]]) == table


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: IPA.table.feature("str"), "could be stress or strident"),
        (lambda: IPA.table.feature("vioce"), "did you mean voice"),
        (lambda: read_form(IPA, "paQa"), "“Q” is not in the feature table"),
        (lambda: read_form(IPA, "bad man"), "one word to a row"),
        (lambda: read_form(IPA, "pa√ta"), "marks a root"),
        (lambda: read_form(IPA, "pa" * 600), "at most 300"),
        (lambda: table_of([["", "voice"], ["b", "yes"]]), "row 2, voice: “yes”"),
        (lambda: table_of([["", "voice"], ["b", "+"], ["b", "-"]]), "row 3: “b” is listed twice"),
        (lambda: alphabet_of(None, (("N", "n round"),)), "“N”: “round” needs"),
    ],
)
def test_what_cannot_be_read_is_explained(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_a_segment_is_defined_as_like_another():
    alphabet = alphabet_of(None, (("N", "n 0coronal"), ("a", "+back")))
    assert [
        value("N", "nasal", alphabet),
        value("N", "coronal", alphabet),
        value("aː", "back", alphabet),
    ] == ["+", "0", "+"]


def test_segments_with_the_same_features_are_found():
    inventory = Inventory.of(None, (), ["šaʃi"])
    assert [inventory.listing(each) for each in inventory.twins()] == ["š ʃ"]


@given(st.text(max_size=12) | st.text("ptaʃi ˈʰ́͡.+-√/[]⟨⟩:#∅g", max_size=12))
def test_any_text_is_read_as_a_form_or_explained(text):
    inventory = Inventory.of(None, (), [text])
    try:
        places, _ = inventory.read(text)
    except InputError as error:
        assert str(error)
    else:
        assert inventory.read(inventory.written([inventory.spellings[each] for each in places]))[0] == places

"""Reading definitions. What they count is tested against brute force in generators/test_words.py."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.words import words
from workbench.core.ot.defining import defined
from workbench.core.ot.generators.base import Material
from workbench.core.ot.generators.counting import MarkCounter
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.library import library, searched
from workbench.core.phonology.notation import glossed, is_faithfulness, read_definition
from workbench.core.phonology.scanner import Mistake

INVENTORY = Inventory.of(None, (), ["ptkbdɡmnŋszlrjaeiou"])


def marks(definition, form, input=None, classes=()):
    rows = [(input or form, form)]
    return next(MarkCounter([defined(definition)], Material(classes), rows).parses(*rows[0])).marks[0]


@pytest.mark.parametrize(
    ("definition", "input", "form", "expected"),
    [
        ("*[-son,+voice]#", None, "bad", 1),
        ("*[−son +voice] #", None, "bada", 0),
        ("*CC", None, "astra", 2),
        ("*#ŋ", None, "ŋaŋ", 1),
        ("*[+nas][-voice]", None, "ampanda", 1),
        ("*[+voice] / _#", None, "bab", 1),
        ("*[mn]p", None, "anpampa", 2),
        ("*{p,t}#", None, "pat", 1),
        ("*(p|t)a", None, "pataka", 2),
        ("*VC{2,}#", None, "parts", 1),
        ("*[^+nas]#", None, "pat", 1),
        ("VV", None, "aia", 2),
        ("*C]σ", None, "ap.tak", 2),
        ("*σ[CC", None, "a.pta", 1),
        ("*[αback][-αback] on V", None, "putiku", 2),
        ("Agree(voice)", None, "apa", 2),
        ("Agree(place) in C", None, "anpanta", 1),
        ("AgreePlace", None, "aŋkanqaŋqaɴqa", 2),
        ("NoCoda", None, "apta", 1),
        ("Onset", None, "ataa", 2),
        ("SSP", None, "rta.pra.part.patr", 2),
        ("CodaCond", None, "an.tap.tam", 2),
        ("Max-V", "pata", "pt", 2),
        ("MAX-IO", "pata", "pat", 1),
        ("Max[+nas]", "anta", "ata", 1),
        ("Max / #_", "pata", "ata", 1),
        ("Max in σ1", "ptaka", "ak", 2),
        ("Dep(ə)", "pt", "pəti", 1),
        ("Ident(voice) in [+nas]", "mad", "m̥at", 1),
        ("Ident[+voice]", "bat", "pad", 1),
        ("Ident(place)", "anka", "aŋka", 1),
        ("Ident(high, low)", "pa", "pi", 1),
        ("Ident(tone)", "pá", "pà", 1),
        ("Ident(voice) in root", "ab+√ab", "apab", 0),
        ("Linearity", "aska", "aksa", 1),
    ],
)
def test_the_marks_of_a_definition(definition, input, form, expected):
    assert marks(definition, form, input) == expected


def test_a_named_class_is_segments_or_features():
    classes = (("N", "m n"), ("D", "[-son,+voice]"), ("C", "p"))
    assert [marks(each, "ambandap", classes=classes) for each in ("*ND", "*C")] == [2, 1]


@pytest.mark.parametrize(
    ("text", "culprit", "cause"),
    [
        ("*[+vioce]#", "vioce", "did you mean voice"),
        ("*[+voice", "[", "never closed"),
        ("*aQa", "Q", "neither a class nor a segment"),
        ("*+voice", "+", "square brackets"),
        ("Onsett", "Onsett", "such as Onset"),
        ("Ident", "", "name a feature"),
        ("Ident(voice) / V", "", "needs _"),
        ("Max(voice)", "v", "takes a class"),
        ("Max in onset", "Max in onset", "no syllables"),
        ("*[+place]", "+place", "several features"),
        ("*C₀", "C₀", "where there is nothing"),
        ("Max([αvoice])", "α", "only a markedness constraint"),
        ("*CC)", ")", "not part of the notation"),
    ],
)
def test_a_mistake_is_pointed_at(text, culprit, cause):
    with pytest.raises(Mistake, match=cause) as caught:
        read_definition(text, INVENTORY, {})
    assert text[caught.value.start : caught.value.end] == culprit and f"«{culprit}»" in str(caught.value)


def test_members_are_listed_as_far_as_the_definition_can_be_read():
    members, mistake = glossed("*[+nas][-voi", INVENTORY, {}).split("\n")
    assert members == "[+nas] = m n ŋ" and "never closed" in mistake


def test_every_constraint_of_the_library_has_a_definition_that_can_be_counted():
    assert len(library()) >= 60 and len({each.name for each in library()}) == len(library())
    for entry in library():
        assert entry.meaning.endswith(".") and entry.source
        assert is_faithfulness(entry.name) == entry.topic.endswith("faithfulness")
        document = words(["panta+ki", "ptbdɡmŋszlrjeou"], [entry.name])
        assert not document.words.mistakes and document.constraints[0].pattern == entry.definition


def test_the_library_is_searched_by_name_meaning_and_source():
    assert searched("nocoda")[0].name == "NoCoda"
    assert "*NC̥" in [each.name for each in searched("pater nasal")]


PIECES = [
    *"*[](){}|,#._/+-αβ?^ CVpaσ₀012",
    *("voice", "place", "onset", " on ", " in ", " to ", "root", "σ1", "between morphemes"),
    *("Max", "Dep", "Ident", "Agree", "Anchor", "Linearity", "Contiguity", "[+nas]", "(voice)", "{2}"),
]


@settings(max_examples=400)
@given(
    st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join),
    st.sampled_from(["", "*", "Max", "Ident(voice)"]),
)
def test_any_text_is_read_as_a_definition_or_pointed_at(rest, start):
    document = words(["pan+ta panda"], [("Mine", start + rest), "Ident(voice)"])
    glossed(start + rest, document.inventory, {})
    if mistake := document.words.mistakes.get(0):
        assert "states" in str(mistake) or 0 <= mistake.start <= mistake.end <= len(mistake.text)
        assert any(fault.sheet == "constraints" for fault in document.faults())
    else:
        [parse] = document.problem.tableaux[0].candidates
        assert len(document.problem.sources[0].account(parse).marks(0)) == parse.marks[0]

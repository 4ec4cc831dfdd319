"""Underlying forms for the user's own constraints."""

import csv
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.paradigms import stress_length
from tests.core.ot.paradigms.tables import DEVOICING, learned, paradigms, pinning
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.paradigms.review import Item, Review

VOICING = ["*[-son,+voice]#", "*V[-son,-voice]V", "*[-son,+voice]", "Ident(voice)"]


def test_the_direction_of_a_change_follows_from_the_constraints():
    table = "rat|rada lot|loda dom|doma"
    assert learned(paradigms(table, ["*FinalVoice", "Ident(voice)"]))["forms"] == "rad lod dom … …a"
    assert learned(paradigms(table, ["InterV-Voice", "Ident(voice)"]))["forms"] == "rat lot dom … …a"


def said(order, stem, suffix):
    """A stem is a vowel and t or d, and a suffix is nothing or a vowel."""

    def marks(final):
        return final == "d" and not suffix, final == "t" and bool(suffix), final == "d", final != stem

    return min("td", key=lambda final: [marks(final)[each] for each in order])


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("td"), st.sampled_from("td")), min_size=2, max_size=5))
def test_the_search_leaves_as_few_exceptions_as_brute_force(finals):
    finals.append(("t", "d"))  # Both segments are then in the inventory.
    fewest = min(
        sum(
            min(
                (said(order, stem, "") != bare) + (said(order, stem, "a") != suffixed)
                for stem in {bare, suffixed}
            )
            for bare, suffixed in finals
        )
        for order in permutations(range(4))
    )
    rows = [
        [f"{vowel}{bare}", f"{vowel}{suffixed}-a"]
        for vowel, (bare, suffixed) in zip("ieouyø", finals, strict=False)
    ]
    report = learned(paradigms(rows, VOICING))
    assert len(report["exceptions"]) == fewest and not report["cut_short"]
    assert ("The search was exact" in report["message"]) == bool(fewest)


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr("workbench.core.ot.paradigms.exact.FOR_A_SEARCH", 10**5)
    report = learned(paradigms(DEVOICING, ["InterV-Voice", "Ident(voice)"]), effort=1)
    assert report["cut_short"] and "cut short" in report["message"]


@pytest.mark.parametrize(
    ("table", "constraints", "word", "kind"),
    [
        # A vowel is long before an obstruent that was voiced.
        (
            "raːt|raːda lot|lota map|mapa",
            ["*FinalVoice", "*[-long,+syl][-son,+voice]", "Ident(voice)", "Ident(long)"],
            "raːt",
            "counterbleeding",
        ),
        # A final n is lost, unless it has only just become final.
        (
            "san|santa la|lana mi|mina pat|pata",
            ["*CC#", "*[+nasal]#", "Max", "Max([+nasal])"],
            "san",
            "counterfeeding",
        ),
    ],
)
def test_an_exception_that_looks_opaque_is_called_so(table, constraints, word, kind):
    project = paradigms(table, constraints)
    project = pinning(project, s1="rad") if word == "raːt" else project
    report = learned(project, levels=False)
    (exception,) = report["exceptions"]
    assert exception["form"] == word and kind in exception["opacity"]
    assert f"{word} looks opaque" in report["message"]
    levelled = api.learn(project)
    assert levelled.report["converged"] and not levelled.report["exceptions"] and levelled.report["moves"]
    outputs = [each["overt"] for each in api.evaluate(levelled.project)]
    assert levelled.project.theory == "stratal" and set(outputs) == set(table.replace("|", " ").split())


def test_a_plain_exception_is_not_called_opaque():
    report = learned(paradigms(f"{DEVOICING} mud|muda", ["*FinalVoice", "Ident(voice)"]))
    assert report["exceptions"] == [{"row": "s11", "column": "c1", "form": "mud"}]


def test_a_rival_underlying_form_is_shown_to_fail():
    project = api.learn(paradigms(DEVOICING, ["*FinalVoice", "Ident(voice)"])).project
    review = Review(project.paradigms, project.words, project.grammar)
    assert review.reasons(Item(False, 0)) == [
        "/rad/ gives all its 2 forms.",
        "/rat/ cannot give rada: it would give rata.",
    ]
    assert [segments for segments, _ in review.aligned(Item(False, 0))] == [
        list("rad"),
        list("rat"),
        list("rad"),
    ]


def test_the_output_driven_learner_gets_exactly_each_of_the_24_languages():
    languages, example = stress_length.languages(), api.load("stress-length")
    assert len(languages) == 24
    for language in languages:
        result = api.learn(stress_length.project(language, example))
        assert result.report["converged"]
        assert stress_length.gives_exactly(result.project.grammar.hierarchy, language)


def test_those_languages_are_tesars(corpora):
    with (corpora / "paradigms" / "tesar-stress-length.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    assert sorted(tuple(each[1:]) for each in rows) == stress_length.languages()


def test_the_example_has_the_same_typology():
    inputs = map("+".join, product(["pa", "paː", "ˈpa", "ˈpaː"], ["sa", "saː", "ˈsa", "ˈsaː"]))
    assert len(api.typology(api.load("stress-length").with_entries(map(Entry, inputs)))["languages"]) == 24


def test_the_output_driven_learner_sets_only_what_it_must():
    report = learned(api.load("stress-length"))
    assert report["forms"] == "pa taː ˈka ˈmaː …sa …na …ˈla …ˈraː"
    assert [each["morpheme"] for each in report["lexicon"] if each["open"]] == ["s1", "s2"]


def test_the_output_driven_learner_refuses_deletion():
    with pytest.raises(InputError, match="only faithfulness is Ident"):
        api.learn(paradigms(DEVOICING, ["Max", "Ident(voice)"]), "odl")

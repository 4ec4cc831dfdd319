"""Finding morphemes, underlying forms and constraints from surface forms alone."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.paradigms.invented import invented
from tests.core.ot.paradigms.tables import DEVOICING, learned, paradigms, pinning
from tests.core.ot.words import words
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.defining import defined
from workbench.core.ot.paradigms import segment_table
from workbench.formats import project_file
from workbench.project.ot_edits import with_definitions


def definitions(report):
    named = {each["name"]: each["definition"] for each in report["constraints"]}
    return [[named[each] for each in stratum] for stratum in report["strata"]]


def test_final_devoicing_gets_the_textbook_analysis():
    report = learned(paradigms(DEVOICING))
    assert definitions(report) == [["*[-son,+voice]#"], ["Ident(voice)"]]
    assert report["forms"] == "rad rat lob sup noz les taɡ sok dom bal … …a"
    assert report["converged"] and all(each["found"] for each in report["constraints"])


@pytest.mark.parametrize(
    ("table", "lexicon"),
    [
        # A consonant that differs from stem to stem is the stem's, and is deleted.
        ("pa|pati lo|loki mi|misi tu|tumi ka|kai so|soi", "pat lok mis tum ka so … …i"),
        # A vowel that is always the same is inserted.
        ("patir|patra sokil|sokla tamin|tamna kalir|kalira mut|muta", "patr sokl tamn kalir mut … …a"),
        ("apa|impa ata|inta aka|iŋka aba|imba adu|indu aɡo|iŋɡo ao|ino", "pa ta ka ba du ɡo o a… in…"),
        ("kupata|ɡepatan kulima|ɡeliman kusoka|ɡesokan", "pat lim sok ku…a ɡe…an"),
        # One column can show an affix, if it is the same but for a regular change.
        ("kats dɔɡz kaps bɛdz laks ribz penz bɔlz hats bʌɡz", "kat dɔɡ kap bɛd lak rib pen bɔl hat bʌɡ …z"),
    ],
)
def test_morphemes_are_found_unsegmented(table, lexicon):
    report = learned(paradigms(table))
    assert report["forms"] == lexicon and report["converged"]


def test_an_underlying_form_may_be_no_one_alternant():
    """Only a stressed vowel keeps its quality, and no word stresses both vowels of a stem."""
    stems = ["tupil", "bokut", "pelob", "diɡok", "ɡidem", "kelut", "molip", "sunek"]
    table = [[f"{a}{b}\u0301{c}ə{e}", f"{a}ə{c}{d}\u0301{e}əl"] for a, b, c, d, e in stems]
    assert learned(paradigms(table), effort=2)["forms"].split()[:8] == stems


def test_empty_cells_are_predicted_and_what_they_would_settle_is_open():
    report = learned(paradigms(f"{DEVOICING} |muɡa mit|"))
    assert [list(each.values()) for each in report["predictions"]] == [
        ["s11", "c1", "muk"],
        ["s12", "c2", "mita"],
    ]
    assert {each["morpheme"]: each["open"] for each in report["lexicon"] if each["open"]} == {
        "s12": ["voice (t or d)"]
    }


@pytest.mark.parametrize(
    ("odd", "exception"),
    [("kot|kosa", "kosa"), ("sok|suka", "suka"), ("drub|druba", "drub"), ("malik|ʃenova", "ʃenova")],
)
def test_an_irregular_word_is_an_exception_and_gets_no_constraint(odd, exception):
    more = "vet|veda sat|sata prut|pruda krap|kraba lip|lipa mos|moza"
    report = learned(paradigms(f"{DEVOICING} {more} {odd}"))
    assert definitions(report) == [["*[-son,+voice]#"], ["Ident(voice)"]]
    assert [each["form"] for each in report["exceptions"]] == [exception]
    assert not report["converged"] and exception in report["message"]


def test_learning_goes_on_round_a_pinned_form_and_a_pinned_boundary():
    report = learned(pinning(paradigms(f"{DEVOICING} mit|"), s11="mid", s1="rat"))
    assert report["predictions"][0]["form"] == "mida"
    assert report["forms"].startswith("rat rat lob") and [each["form"] for each in report["exceptions"]] == [
        "rada"
    ]
    assert learned(paradigms("pa|pata ki|kita"))["forms"] == "pa ki … …ta"
    assert learned(paradigms("pa|pat-a ki|kit-a lo|lot-a"))["forms"].endswith("… …a")


def test_a_table_is_learned_from_a_sample_that_grows_by_its_errors(monkeypatch):
    monkeypatch.setattr(segment_table, "MOST_WORDS", 1)
    monkeypatch.setattr(segment_table, "_FEWEST_ROWS", 4)
    rows, stems, hidden = invented(random.Random(3), 40, 5)
    report = learned(paradigms([each[1:] for each in rows[1:]]))
    assert report["converged"] and report["forms"].split()[:40] == stems
    assert [each["form"] for each in report["predictions"]] == list(hidden.values())


def test_each_step_brings_a_column_and_a_run_can_be_repeated():
    project = api.load("turkish-suffixes")
    steps = list(project.learn())
    arrivals = [each for each in steps if each.findings.arrival is not None]
    sizes = [len(each.findings.constraints) for each in arrivals]
    assert sizes == list(range(sizes[0], len(steps[-1].findings.constraints) + 1))
    assert not steps[0].findings.constraints and steps[0].right < steps[-1].right == 1
    assert list(project.at(steps, len(steps)).learn()) == steps


def test_constraints_are_found_for_pairs_too():
    pairs = [
        ("pat+ka", "patika"),
        ("mol+ka", "molika"),
        ("so+ka", "soka"),
        ("pat+o", "pato"),
        ("lum+ta", "lumita"),
    ]
    result = api.learn(words(pairs, []))
    assert result.report["learner"] == "discover" and result.report["converged"]
    assert api.evaluate(result.project, inputs=["sop+ta"])[0]["overt"] == "sopita"


def test_the_users_own_constraints_are_not_thrown_away():
    with pytest.raises(InputError, match="builds Con from nothing"):
        api.learn(paradigms(DEVOICING, ["Max"]), "discover")


FORMS = st.text("ptdsnaiu", max_size=4)


@settings(max_examples=20, deadline=None)
@given(st.lists(st.tuples(FORMS, FORMS), min_size=1, max_size=4).filter(lambda rows: any(map(any, rows))))
def test_whatever_the_table_each_word_is_derived_or_listed_and_the_result_is_saved_whole(rows):
    result = api.learn(paradigms(rows), options={"effort": 1})
    project = project_file.loads(project_file.dumps(result.project))
    assert project == result.project
    table, listed = project.paradigms, {(each["row"], each["column"]) for each in result.report["exceptions"]}
    for cell, text in table.cells():
        if text:
            (optimum,) = api.evaluate(project, inputs=[table.input(cell)])
            said = {optimum["overt"], *optimum["ties"]}
            assert (said == {text}) == ((table.gloss(cell.row), table.heading(cell.column)) not in listed)


def test_found_constraints_can_be_kept_beside_the_users_own():
    """Here a change of backness brings others with it, for which no Ident is found."""
    found = api.learn(api.load("turkish-suffixes")).project
    report = learned(with_definitions(found, [defined("*FinalVoice")]))
    assert found.found_options["free"] and report["learner"] == "lexicon" and report["converged"]

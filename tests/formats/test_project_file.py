import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.systems import hierarchies, table
from workbench import api
from workbench.bundled import GRAMMARS
from workbench.core.document import About, Experiment, Settings
from workbench.core.errors import InputError
from workbench.core.origin import Choices, Origin, RowChoice
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import NamedPair, OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.study_plan import Bootstrap, NamedModel, StudyPlan, Validation
from workbench.core.ot.tableau import TypedTableau
from workbench.formats import project_file
from workbench.project.ot_edits import with_listed_constraints, with_patterns_counted, with_switched_off

TEXT = st.text(
    st.sampled_from("a ʃ\t\n\r'\"\\#=<\x01\u2028") | st.characters(codec="utf-8"), max_size=6
) | st.just("'''")
NUMBER = st.floats(0, 1e6)
CURRENT = f"format = {project_file.FORMAT}"


def studies(new_data):
    sigmas = st.lists(NUMBER | st.just(math.inf), max_size=2).map(tuple)
    return st.builds(
        StudyPlan,
        st.lists(st.builds(NamedModel, st.lists(TEXT, max_size=2).map(tuple), TEXT), max_size=2).map(tuple),
        st.sampled_from([None, "aicc"]),
        st.none() | st.builds(Validation, TEXT, st.integers(2, 9), sigmas, learners=st.just(("gla",))),
        st.none() | st.builds(Bootstrap, TEXT),
        st.none() | st.just(new_data),
        NUMBER,
        TEXT,
        TEXT,
    )


@st.composite
def documents(draw):
    size = draw(st.integers(0, 4))
    constraint = st.builds(Constraint, TEXT, TEXT, TEXT, st.just("faithfulness"), TEXT, st.none() | NUMBER)
    tableaux = []
    for rows in draw(st.lists(st.integers(1, 3), max_size=3)):
        forms = draw(st.lists(TEXT, min_size=rows, max_size=rows))
        marks = draw(st.lists(st.integers(-9, 99) | NUMBER, min_size=rows * size, max_size=rows * size))
        overts = [draw(TEXT) or each for each in forms]
        tableaux.append(
            TypedTableau.of(
                draw(TEXT), forms, np.reshape(marks, (rows, size)), [draw(NUMBER) for _ in forms], overts
            )
        )
    grammar = st.none()
    if size:
        grammar |= hierarchies(size).map(Ranking) | st.builds(
            Weights, st.tuples(*[NUMBER] * size), st.just("noisy-hg"), NUMBER
        )
    constraints = tuple(draw(constraint) for _ in range(size))
    return OtDocument(
        about=About(*(draw(TEXT) for _ in range(4))),
        settings=Settings(
            "cd", draw(st.integers(0, 99)), draw(st.none() | st.integers(0, 9)), {"order": "shuffled"}
        ),
        constraints=constraints,
        fixed=((1, 0),) if size > 1 else (),
        tableaux=tuple(tableaux),
        hidden=draw(st.booleans()),
        classes=tuple(draw(st.lists(st.tuples(TEXT, TEXT), max_size=2))),
        lesson=tuple(draw(st.lists(st.builds(NamedPair, TEXT, TEXT, TEXT), max_size=2))),
        start=draw(grammar),
        learned=draw(grammar),
        position=draw(st.integers(0, 9)),
        study=draw(
            studies(OtDocument(about=About("new"), constraints=constraints, tableaux=tuple(tableaux)))
        ),
    )


@given(documents())
def test_any_table_survives_save_and_load(document):
    assert project_file.loads(project_file.dumps(document)) == document


@pytest.mark.parametrize("text", ["\r", "a\r", "\ra"])
def test_a_carriage_return_in_a_form_survives_save_and_load(text):
    document = OtDocument(tableaux=(TypedTableau.of(text, [text], np.zeros((1, 0)), [1]),))
    assert project_file.loads(project_file.dumps(document)) == document


@given(st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=3), min_size=1, max_size=4), st.data())
def test_constraints_that_are_switched_off_are_saved_and_come_back_with_their_marks(marks, data):
    whole = document = table("ABC", marks)
    for names in data.draw(st.lists(st.sets(st.sampled_from("ABC")), max_size=3)):
        document = project_file.loads(project_file.dumps(with_switched_off(document, names)))
        kept = [place for place, name in enumerate("ABC") if name not in names]
        assert document.tableaux[0].violations.tolist() == [[row[each] for each in kept] for row in marks]
    assert with_switched_off(document, ()) == whole


@given(st.lists(st.builds(Entry, TEXT, TEXT, NUMBER), max_size=4))
def test_any_generated_system_survives_save_and_load(entries):
    document = OtDocument.generated("metrical-stress", {"trochaic": True}, entries=tuple(entries))
    assert project_file.loads(project_file.dumps(document)) == document


@pytest.mark.parametrize("path", sorted(GRAMMARS.glob("*.toml")), ids=lambda path: path.stem)
def test_examples_are_sound_guided_and_have_learned_nothing(path):
    document = project_file.read(path)
    assert document.learned is None and document.faults() == []
    assert all([document.about.title, document.about.summary, document.about.source, document.about.notes])
    assert project_file.loads(project_file.dumps(document)) == document


SAVED = project_file.dumps(
    replace(table("AB", [[0, 1], [1, 0]]), fixed=((0, 1),), learned=Weights((1.0, 2.0), "hg"))
)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (CURRENT, f"format = {project_file.FORMAT + 1}", "newer Grammar Workbench"),
        (CURRENT, "", "no format number"),
        ("seed = 0", "seed = 'x'", "settings.seed"),
        ("seed = 0", "seed = = 0", "line 1"),
        ("1 0\n", "1 x\n", "tableaux, row 3"),
        ("1 0\n", "1\n", "tableaux, row 3"),
        ("[[1, 2]]", "[[1, 3]]", "fixed ranking"),
        pytest.param("seed = 0", ".".join("a" * 50_000) + " = 1", "damaged", id="a key of 50,000 parts"),
        ("[1.0, 2.0]", "[1.0]", "learned needs"),
        ('learner = ""', 'learner = "oracle"', "no learner"),
    ],
)
def test_damage_is_named(old, new, cause):
    assert old in SAVED
    with pytest.raises(InputError, match=cause):
        project_file.loads(SAVED.replace(old, new))


@given(st.integers(0, len(SAVED)), st.integers(0, 12), st.text("0-9\t\n\"'[]x.", max_size=3))
def test_a_mutated_file_gives_a_usable_project_or_a_clear_error(start, length, inserted):
    try:
        document = project_file.loads(SAVED[:start] + inserted + SAVED[start + length :])
    except InputError as error:
        assert "project" in str(error)
    else:
        assert isinstance(document.faults(), list)


@pytest.mark.parametrize("name", ["table", "generated"])
def test_format_1_opens_whole(name):
    """These files are never to be changed: they stand for what users have saved."""
    document = project_file.read(Path(__file__).parent / "format-1" / f"{name}.toml")
    assert document.about.notes == "Two lines\nof notes" and document.settings.seed == 7
    if name == "table":
        assert document.constraints[1] == Constraint(
            "*Voiced coda", "*D#", "No final voicing.", "markedness", "D#", 1.0, 2.0
        )
        tableau = TypedTableau.of("bɛd", ["(bɛt)", "bɛd"], [[1, 0], [0, 1]], [3, 0.5], ["bɛt", "bɛd"])
        assert document.tableaux == (replace(tableau, typed=np.array([[0, 0], [0, 1]])),)
        assert (document.fixed, document.classes, document.hidden) == (((1, 0),), (("D", "b d g"),), True)
        assert (document.start.hierarchy.strata, document.learned) == (
            ((1,), (0,)),
            Weights((0.25, 2.0), "noisy-hg", 2.0),
        )
    else:
        assert document.entries == (Entry("VC", ".□V.⟨C⟩", 1), Entry("CCV"))
        assert document.lesson == (NamedPair("VC", ".□V.⟨C⟩", "⟨VC⟩"),)
        assert (document.position, document.learned.hierarchy.strata) == (1, ((0, 1, 2, 3), (4,)))


def test_a_format_1_parsifal_project_opens_whole_and_its_rules_still_parse():
    document = project_file.read(Path(__file__).parent / "format-1" / "parsifal.toml")
    assert (len(document.lexicon), len(document.training), document.position) == (14, 6, 6)
    assert (document.settings.learner, document.settings.options) == ("1981", {"order": "listed"})
    good, bad = api.parse(document, ["Will Mary kiss John?", "I wonder did Sue kiss John."])
    assert good["tree"] == "[S [NP [N Mary]] [VP [Aux Will] [V kiss] [NP [N John]]]]" and not bad["accepted"]


def test_a_format_1_pattern_keeps_the_meaning_that_its_marks_were_counted_with():
    text = (Path(__file__).parent / "format-1" / "table.toml").read_text("utf-8")
    document = project_file.loads(
        text.replace('D#"\nmu', 'DD"\nmu').replace("bɛd\t\t0.5\t0 1", "ad.ba\t\t0.5\t0 0")
    )
    assert document.constraints[1].pattern == "DD as written"
    assert with_patterns_counted(document).tableaux == document.tableaux


@pytest.mark.parametrize("name", ["table", "generated"])
def test_format_2_opens_whole(name):
    """These files are never to be changed: they stand for what users have saved."""
    document = project_file.read(Path(__file__).parent / "format-2" / f"{name}.toml")
    assert [each.record["learned"] for each in document.experiment.results] == [True, True]
    assert len({each.problem.data for each in document.experiment.languages.values()}) == 2
    if name == "table":
        [tableau] = document.tableaux
        assert (tableau.violations.tolist(), tableau.typed.tolist()) == ([[1, 0], [0, 1]], [[3, 0], [0, 0]])
        assert (document.spellings, document.left_out) == ({"a.pə": r"a.p\sw"}, (Entry("ta", "da", 2),))
    else:
        [off] = document.switched_off
        assert (off.constraint.name, off.row, off.fixed) == ("Onset", 0, (("FillNuc", "Onset"),))
        assert document.constraints[-1] == Constraint("*CC", pattern="CC")


def test_format_2_keeps_labels_and_how_the_file_was_read():
    document = project_file.read(Path(__file__).parent / "format-2" / "imported.toml")
    choices = Choices(sheet="data", columns=(("Item", "label"),), rows=(RowChoice(9, "ignore", "Total"),))
    assert document.about.origin == Origin("wug.xlsx", choices, accepted=("A guess.",))
    assert document.tableaux[1].labels == {"Subject": ("2", "2"), "Item": ("1", "1")}


def test_format_3_keeps_an_exercise_and_the_marks_of_a_constraint_that_is_off():
    """This file is never to be changed: it stands for what users have saved."""
    document = project_file.read(Path(__file__).parent / "format-3" / "exercise.toml")
    assert document.about.exercise and [each.name for each in document.constraints] == ["A", "C"]
    assert with_switched_off(document, ()).tableaux[0].violations.tolist() == [[0, 2, 1], [1, 0, 0]]


def test_a_pattern_of_letters_in_format_3_stays_one_even_if_it_is_spelled_like_a_definition():
    tableau = TypedTableau.of("in", ["Max", "Dep"], [[1], [0]])
    saved = project_file.dumps(OtDocument(constraints=(Constraint("A", pattern="Max"),), tableaux=(tableau,)))
    document = project_file.loads(saved.replace(CURRENT, "format = 3"))
    assert document.constraints[0].pattern == "(Max)"
    assert with_patterns_counted(document).tableaux[0].violations.tolist() == [[1], [0]]


def test_the_project_that_an_experiment_was_run_on_is_migrated_too():
    tableau = TypedTableau.of("in", ["Max", "Dep"], [[1], [0]])
    base = OtDocument(constraints=(Constraint("A", pattern="Max"),), tableaux=(tableau,))
    saved = project_file.dumps(replace(base, experiment=Experiment({"own": base}, 1, 0.0, 1)))
    document = project_file.loads(saved.replace(CURRENT, "format = 3"))
    assert document.experiment.languages["own"].constraints[0].pattern == "(Max)"


def test_format_4_keeps_words_with_their_features_and_segments():
    """This file is never to be changed: it stands for what users have saved."""
    document = project_file.read(Path(__file__).parent / "format-4" / "words.toml")
    assert document.feature_table.features == ("syllabic", "sonorant", "voice", "high")
    assert document.segments == (("B", "b 0voice"),) and document.system_options == {"root": "last"}
    assert document.entries[1] == ("pab+a", "paba", 3) and len(document.problem.data) == 3
    assert document.learned.hierarchy.strata == ((0, 1), (2,))
    assert project_file.loads(project_file.dumps(document)) == document


def saved_study():
    """This file is never to be changed: it stands for what users have saved."""
    return project_file.read(Path(__file__).parent / "format-5" / "study.toml")


def test_format_5_keeps_a_study_with_its_new_data():
    document = saved_study()
    assert document.study.models[0] == NamedModel(("*Cluster", "Max"), "Plain")
    assert document.study.validation == Validation("input", 3, (1, math.inf), (0.5,), ("gla",))
    assert (document.study.search, document.study.bootstrap) == ("aicc", Bootstrap("fit", 200))
    scored = api.score(document)
    assert [(each["form"], each["frequency"]) for each in scored["items"]] == [("wult", 3), ("wul", 1)]
    assert scored["items"][0]["predicted"] == pytest.approx(1 / (1 + math.exp(1 / 2)))
    assert project_file.loads(project_file.dumps(document)) == document


def test_format_7_keeps_a_ranking_for_each_level_and_what_counts_as_a_step():
    """These files are never to be changed: they stand for what users have saved."""
    levels, steps = (
        project_file.read(Path(__file__).parent / "format-7" / each) for each in ("levels.toml", "steps.toml")
    )
    assert api.evaluate(levels, inputs=["taɪt#ɚ"])[0]["derivation"] == ["taɪt#ɚ", "tʌɪt#ɚ", "tʌɪɾɚ"]
    assert api.evaluate(steps, inputs=["kapta"])[0]["derivation"] == ["kapta", "kaHta", "kata"]
    assert all(project_file.loads(project_file.dumps(each)) == each for each in (levels, steps))


def test_models_and_new_data_follow_a_constraint_that_is_renamed_or_switched_off():
    document = with_switched_off(saved_study(), {"Max"})
    assert api.compare(document)["models"][0]["constraints"] == ["*Cluster"]
    renamed = [(replace(each, name=each.name.upper()), True) for each, _ in document.listed_constraints]
    document = with_listed_constraints(document, renamed, range(len(renamed)))
    assert api.compare(document)["models"][0]["constraints"] == ["*CLUSTER", "MAX"]
    assert [each.name for each in document.study.new_data.constraints] == ["MAX", "*CLUSTER"]

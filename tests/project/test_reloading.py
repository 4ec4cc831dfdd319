"""Reading a file again keeps what was done in the workbench."""

from dataclasses import replace

from workbench import api
from workbench.core.document import About
from workbench.formats import open_text
from workbench.project.ot_edits import with_switched_off
from workbench.project.reloading import can_reload, reloaded
from workbench.project.sheets.ot import ConstraintsSheet

TABLE = "input,output,freq,NoCoda,Keep\ntak,tak,0,1,0\ntak,ta,1,0,1\n"


def test_families_patterns_notes_and_what_was_learned_outlive_a_reload():
    edits = {1: {"family": "faithfulness"}, 2: {"name": "*a", "pattern": "a"}}
    old = ConstraintsSheet(open_text(TABLE).document).changed(edits)
    old = replace(api.learn(old, "rcd").project, about=About(notes="Mine"))
    new = reloaded(
        old, open_text("input,output,freq,Keep,Dep,NoCoda\ntak,ta,1,1,0,0\ntak,taka,0,0,1,0\n").document
    )
    assert [(each.name, each.family[0]) for each in new.constraints] == [
        ("Keep", "f"),
        ("Dep", "f"),
        ("NoCoda", "m"),
        ("*a", "m"),
    ]
    assert new.tableaux[0].violations.tolist() == [[1, 0, 0, 1], [0, 1, 0, 2]]
    assert new.learned.hierarchy.levels[0] > new.learned.hierarchy.levels[2] and new.about.notes == "Mine"


def test_weights_that_have_changed_on_the_sheet_come_into_force():
    old = api.learn(open_text(TABLE + "weights,,,1,1").document, "maxent").project
    assert reloaded(old, open_text(TABLE + "weights,,,1,1").document).grammar == old.learned
    assert reloaded(old, open_text(TABLE + "weights,,,3,2").document).grammar.values == (3, 2)


def test_a_file_that_is_now_read_as_sentences_is_another_project():
    assert not can_reload(open_text(TABLE).document, open_text("The dog slept.").document)


def test_data_that_are_read_again_keep_the_learner_that_was_chosen_for_them(tmp_path):
    (path := tmp_path / "heard.csv").write_text("input,overt\nL L,L1 L\n")
    project = api.with_data(api.load("metrical-stress"), path).with_settings(learner="gla")
    path.write_text("input,overt\nL L,L L1\n")
    assert api.with_data(project, path).settings.learner == "gla"
    assert api.with_data(project, path.rename(tmp_path / "other.csv")).settings.learner == ""


def test_a_constraint_stays_off_and_takes_its_new_marks_from_the_file():
    old = with_switched_off(open_text(TABLE).document, {"NoCoda"})
    new = reloaded(old, open_text(TABLE.replace("tak,tak,0,1,0", "tak,tak,0,3,0")).document)
    assert [each.name for each in new.constraints] == ["Keep"]
    assert with_switched_off(new, ()).tableaux[0].violations.tolist() == [[3, 0], [0, 1]]

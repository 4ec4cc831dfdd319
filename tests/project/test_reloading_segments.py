"""Reading a file again, in a project whose constraints are defined over segments."""

from workbench import api
from workbench.formats import open_file, open_text
from workbench.project.ot_edits import with_segments
from workbench.project.reloading import reloaded
from workbench.project.session import Run, Session
from workbench.project.sheets.ot import ConstraintsSheet


def test_marks_are_counted_again_with_the_segments_that_the_project_defines():
    table = "input,output,freq,Keep\ntaK,taK,0,0\ntaK,ta,1,1\n"
    old = with_segments(open_text(table).document, None, (("K", "k +voice"),))
    old = ConstraintsSheet(old).changed({1: {"name": "*Voiced", "pattern": "*[-son,+voice]"}})
    assert old.tableaux[0].violations.tolist() == [[0, 1], [1, 0]]
    assert reloaded(old, open_text(table).document).tableaux[0].violations.tolist() == [[0, 1], [1, 0]]


def test_a_word_lists_grammar_that_is_read_again_is_in_force_at_once(tmp_path):
    (words := tmp_path / "words.txt").write_text("pata\nta\ntapa\npa\n", "utf-8")
    (grammar := tmp_path / "grammar.txt").write_text(
        "*[+syllabic][+syllabic]\t(tier=default)\t1.5\n", "utf-8"
    )
    project = api.with_data(api.load(words, kind="words"), grammar)
    session = Session(project)
    session.watch(run := Run(project, list(project.learn())))
    session.go_to(len(run.steps))
    session.edit("Reload", lambda document: reloaded(document, open_file(grammar).document))
    assert session.grammar.numbers == session.current().grammar.numbers == (1.5,)

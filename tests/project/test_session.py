from dataclasses import replace

import pytest

from tests.core.ot.systems import table
from workbench.core.document import About
from workbench.core.errors import InputError
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.project import ot_edits
from workbench.project.opening import locate, open_session
from workbench.project.session import Run, Session

CHAIN = table("ABC", [[0, 1, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 0]])
LEARNED = Ranking(Hierarchy((0, 1, 2)))


def played(session):
    run = Run(session.current(), list(session.document.learn()), finished=True)
    assert session.watch(run)
    session.go_to(len(run.steps))
    return session


def test_an_edit_keeps_the_learned_grammar_and_makes_the_run_stale_until_it_is_undone():
    session = played(Session(CHAIN))
    position = session.position
    session.edit("Add", lambda document: ot_edits.with_new_constraint(document, "D"))
    assert session.stale and session.grammar == Ranking(Hierarchy((0, 1, 2, 0)))
    session.undo()
    assert not session.stale and (session.grammar, session.position) == (LEARNED, position)
    session.redo()
    assert session.stale and len(session.document.constraints) == 4


def test_notes_do_not_make_a_run_stale_and_typing_is_undone_at_once():
    session = played(Session(CHAIN))
    for notes in ("a", "ab"):
        session.edit("Notes", lambda old, notes=notes: replace(old, about=About(notes=notes)), continues=True)
    assert not session.stale and session.grammar == LEARNED
    session.undo()
    assert session.document.about.notes == "" and not session.past


def test_a_refused_edit_changes_nothing():
    session = Session(replace(CHAIN, fixed=((0, 1),)))
    with pytest.raises(InputError, match="A is fixed above B"):
        session.edit("Rerank", lambda document: ot_edits.reranked(document, Hierarchy((1, 0, 0))))
    assert not session.past and not session.modified


def test_what_was_learned_is_saved_and_stepping_away_from_it_is_a_change(tmp_path):
    session = played(Session(CHAIN))
    assert session.modified
    session.save(tmp_path / "chain.toml")
    assert not session.modified
    reopened = open_session(tmp_path / "chain.toml")
    assert (reopened.grammar, reopened.position, reopened.modified) == (LEARNED, session.position, False)
    played(reopened).go_to(0)
    assert reopened.modified and reopened.current().learned is None


def test_a_saved_grammar_that_no_run_reaches_is_kept():
    odd = Ranking(Hierarchy((2, 1, 0)))
    session = Session(replace(CHAIN, learned=odd, position=2))
    assert not session.watch(Run(session.document, list(CHAIN.learn()), finished=True))
    assert session.grammar == odd and session.current().learned == odd and not session.modified


def test_an_example_opens_as_a_copy_and_playing_it_is_no_change():
    session = open_session(locate("cv-syllables"))
    assert session.path is None and not played(session).modified

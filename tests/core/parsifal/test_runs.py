"""Steps, the timeline, stories, and the notation of rules."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.generation import generate
from workbench.core.parsifal.explanation.story import story_of_step
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import Grammar, read_rule
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats import project_file

RUNS = [(name, learner) for name in ("english", "objects-and-actions") for learner in ("careful", "1981")]


@pytest.mark.parametrize(("name", "learner"), RUNS)
def test_the_changes_alone_rebuild_every_checkpoint(trained, name, learner):
    document, steps, *_ = trained(name, learner)
    bare = [structs.replace(step, checkpoint=None) for step in steps]
    for step in [each for each in steps if each.checkpoint][:5]:
        assert document.grammar_at(bare, step.trial) == document.grammar_at(steps, step.trial)
        assert step.counts == tuple(step.checkpoint.counts().values())


@pytest.mark.parametrize(("name", "learner"), RUNS)
def test_each_step_has_a_story_that_agrees_with_it(trained, name, learner):
    document, steps, *_ = trained(name, learner)
    for at in (*range(0, 120, 2), *range(120, len(steps), 211)):
        step, story = steps[at], story_of_step(document, steps, at)
        assert story.accepted == (step.outcome in ("parsed", "learned"))
        assert all(len(scene.buffer) <= 3 for scene in story.scenes)
        assert {change for scene in story.scenes for change in scene.changes} == set(step.changes)
        for scene in story.scenes[:-1]:
            assert any(trial.held for trial in scene.trials) or any(check.fires for check in scene.checks)


def test_steps_are_small_and_survive_pickling(trained):
    steps = trained("english").steps
    data = pickle.dumps(steps)
    assert pickle.loads(data) == steps
    assert len(data) < 1000 * len(steps)


def test_a_run_is_the_same_in_every_process():
    script = (
        "from pathlib import Path; from itertools import islice; from workbench.formats import project_file\n"
        "for name in ('english', 'objects-and-actions'):\n"
        "    for step in islice(project_file.read(Path(f'grammars/{name}.toml')).learn(), 200):\n"
        "        print(ascii(step.note), step.used, step.held_out)"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in "12"
    )
    assert first.stdout == second.stdout


@pytest.mark.parametrize("trials", [0, 1, 7])
def test_exactly_so_many_trials(example, run, trials):
    assert [step.trial for step in run(example("switch-rule"), trials=trials).steps] == list(
        range(1, trials + 1)
    )


def test_an_empty_project_learns_nothing():
    document = ParsifalDocument()
    assert list(document.learn()) == []
    assert document.report([])["rules"] == 0
    assert document.faults() == []


@pytest.mark.parametrize(("name", "learner"), RUNS)
def test_a_learned_grammar_round_trips_through_a_file(trained, name, learner):
    document, steps, grammar, _ = trained(name, learner)
    rules = (structs.replace(grammar.rules[0], disabled=True), *grammar.rules[1:])
    saved = replace(
        document, learned=grammar, start=structs.replace(grammar, rules=rules), position=len(steps)
    )
    assert project_file.loads(project_file.dumps(saved)) == saved


def test_a_damaged_rule_is_named(trained):
    document, _, grammar, _ = trained("switch-rule", "1981")
    text = project_file.dumps(replace(document, learned=grammar)).replace("→ switch", "→ swap")
    with pytest.raises(InputError, match=r"learned.rules, row \d+: “swap” is not an action"):
        project_file.loads(text)


WRITTEN = """S statement start: [] -> open NP
NP start: [N] -> attach N
NP end: [bare] -> close
S statement start: [NP] -> attach subj
S subj: [] -> open VP
VP fin: [V] only if 2:end -> attach V @70
VP end: [] -> close
S end: [statement V] -> close"""


def test_rules_written_by_hand_parse_and_learning_goes_on_from_them(example, run):
    grammar = Grammar(tuple(read_rule(line, number) for number, line in enumerate(WRITTEN.splitlines(), 1)))
    document = replace(example("verb-phrase-rule"), start=grammar)
    assert document.parser().parse("John kissed.").accepted
    assert not document.parser().parse("John kissed Mary.").accepted
    _, _, learned, parser = run(document, learner="careful", trials=None)
    assert parser.parse("John kissed Mary.").accepted
    assert {rule.key for rule in grammar.rules} < {rule.key for rule in learned.rules}


@pytest.mark.parametrize(
    "text", ["", "attach V", "XP: [V] -> close", "VP fin: [V] -> jump", "VP fin: [V] if 4:V -> close"]
)
def test_a_miswritten_rule_is_refused(text):
    with pytest.raises(InputError):
        read_rule(text)


CATEGORIES = [
    "N",
    "N",
    "V",
    "V",
    "Aux",
    "Det",
    "Adj",
    "Adv",
    "P",
    "C",
    "Neg",
    "Conj",
    "Poss",
    "Prt",
    "Intj",
    "?",
    "x",
]
FEATURES = [
    "",
    "",
    "",
    "pro",
    "name",
    "wh",
    "fin",
    "bare, fin",
    "en, pass",
    "be",
    "to inf",
    "q",
    "deg",
    "nom",
    "topic",
]
SPELLINGS = st.sampled_from(["a", "b", "c", "D", "é", "'s", "x]", "if", "1", "o@"])
ENTRIES = st.builds(
    Entry,
    SPELLINGS,
    st.sampled_from(CATEGORIES),
    st.sampled_from(FEATURES),
    st.sampled_from(["", "-", "NP; Sfin", "a"]),
)


@st.composite
def sentences(draw):
    words = draw(st.lists(ENTRIES, min_size=1, max_size=5))
    tags = "|".join(f"{each.category};{each.features};" for each in words) * draw(st.booleans())
    return Sentence(
        " ".join(each.word for each in words) + draw(st.sampled_from([" .", " ?", " !", ""])), tags=tags
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(ENTRIES, max_size=12),
    st.lists(sentences(), min_size=1, max_size=8),
    st.sampled_from(["careful", "1981"]),
)
def test_any_project_learns_tells_its_stories_and_saves(run, lexicon, training, learner):
    document = ParsifalDocument(lexicon=tuple(lexicon), training=tuple(training), tests=tuple(training))
    document, steps, grammar, parser = run(document, learner=learner, trials=24, options={"patience": 1})
    assert (
        document.grammar_at([structs.replace(step, checkpoint=None) for step in steps], len(steps)) == grammar
    )
    assert all(story_of_step(document, steps, at).scenes for at in range(0, len(steps), 3))
    assert all(bool(parse.tree) != bool(parse.reason) for parse in map(parser.parse, training))
    assert all(parse.accepted for parse in generate(parser, 1))
    saved = replace(document, learned=grammar)
    assert project_file.loads(project_file.dumps(saved)) == saved

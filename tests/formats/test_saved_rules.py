"""Parsifal rules that released versions saved. The files in format-1 are never to be changed."""

from pathlib import Path

import pytest

from workbench.core.errors import InputError
from workbench.formats import project_file

FORMAT_1 = Path(__file__).parent / "format-1"


def test_the_english_grammar_that_format_1_saved_gives_the_same_trees():
    """The program of commit d660b14 learned this grammar, saved it, and wrote out its own parses."""
    document = project_file.read(FORMAT_1 / "english.toml")
    assert len(document.learned.rules) == 354
    assert document.faults() == []
    parser = document.parser()
    expected = dict(
        line.split("\t") for line in (FORMAT_1 / "english-trees.tsv").read_text("utf-8").splitlines()
    )
    trees = {sentence: parser.parse(sentence).tree for sentence in expected}
    assert {
        sentence: tree.bracketing() if tree else "rejected" for sentence, tree in trees.items()
    } == expected


def saved(version, old, new):
    text = (FORMAT_1 / "parsifal.toml").read_text("utf-8")
    assert old in text
    return text.replace("format = 1", f"format = {version}").replace(old, new, 1)


@pytest.mark.parametrize("version", [1, 2])
def test_a_rule_in_an_unknown_packet_is_kept_and_reported(version):
    """The editors of both formats let a user type any packet that began with a category."""
    document = project_file.loads(saved(version, "VP modal: [", "VP modl: ["))
    [fault] = document.faults()
    rule = document.grammar.rules[fault.row]
    assert (fault.sheet, fault.column, rule.packet) == ("rules", "packet", "VP modl")
    assert fault.message == f"rule {rule.number}: “VP modl” is not a packet; the nearest is “VP modal”"
    assert project_file.loads(project_file.dumps(document)) == document


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("VP modal: [", "XP modal: [", r"learned.rules, row \d+: the packet “XP modal” must begin with"),
        ("→ switch", "→ swap", r"learned.rules, row \d+: “swap” is not an action"),
        ("subject = true", "subjet = true", "learned.before_head: “subjet” is not a parameter"),
    ],
)
def test_what_no_editor_could_have_saved_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        project_file.loads(saved(2, old, new))

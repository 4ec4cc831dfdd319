import pytest

from workbench.cli.app import run
from workbench.cli.trees import tree_text
from workbench.core.parsifal.parser.trees import Tree

DRAWN = """\
✓ Sue will see Mary.
      S
 ┌────┴─────┐
 NP         VP
 │    ┌─────┼────┐
 N   Aux    V    NP
Sue  will  see   │
"""


@pytest.fixture
def learned(workbench, tmp_path):
    workbench("learn", "switch-rule", "--save", tmp_path / "learned.toml")
    return tmp_path / "learned.toml"


def test_json_gives_a_tree_or_a_reason_and_nothing_is_learned(workbench, learned, tmp_path):
    (tmp_path / "more.txt").write_text("I wonder did Sue kiss John.\n" * 2)
    good, *bad = workbench("parse", learned, "Will Sue see Mary?", "--from", tmp_path / "more.txt", "--json")[
        "parses"
    ]
    assert good == {
        "sentence": "Will Sue see Mary?",
        "accepted": True,
        "tree": "[S [NP [N Sue]] [VP [Aux Will] [V see] [NP [N Mary]]]]",
        "reason": None,
    }
    assert (
        bad[0] == bad[1] and not bad[0]["accepted"] and bad[0]["tree"] is None and "(word" in bad[0]["reason"]
    )


def test_people_get_a_drawn_tree_and_a_count(workbench, learned):
    printed = workbench("parse", learned, "Sue will see Mary.", "Sue will blorp.")
    assert printed.startswith(DRAWN)
    assert "“blorp” is not in the lexicon" in printed and printed.endswith("Accepted 1 of 2.\n")


def test_with_no_sentences_the_tests_are_parsed(workbench, learned):
    parses = workbench("parse", learned, "--json")["parses"]
    assert parses and all(each["accepted"] != each["sentence"].startswith("*") for each in parses)


def test_unusable_input_is_named(workbench, learned, tmp_path):
    assert "Optimality Theory" in workbench("parse", "cv-syllables", "John slept.", status=2)
    assert "missing.txt" in workbench("parse", learned, "--from", tmp_path / "missing.txt", status=2)


def test_show_prints_the_language(workbench, learned):
    shown = workbench("show", learned, "--json")
    assert shown["lexicon"][0]["word"] == "John" and shown["training"][1] == "Will John kiss Mary?"
    assert "switch" in [rule["kind"] for rule in shown["rules"]]
    assert "Aux: will can did" in workbench("show", learned)


def test_wide_letters_line_up_and_a_wide_tree_becomes_an_outline():
    tree = Tree("S", (Tree("N", word="太郎が", identity=1), Tree("V", word="寝た", identity=2)), identity=3)
    assert tree_text(tree, 80).splitlines()[-2:] == ["  N      V", "太郎が  寝た"]
    assert tree_text(tree, 5) == "S\n  N 太郎が\n  V 寝た"


@pytest.mark.parametrize("command", ["parse", "show"])
def test_a_rule_that_could_never_apply_is_reported(learned, capsys, command):
    learned.write_text(learned.read_text("utf-8").replace("VP modal: [", "VP modl: [", 1), "utf-8")
    with pytest.raises(SystemExit) as stopped:
        run([command, str(learned)])
    assert stopped.value.code == 0
    assert "“VP modl” is not a packet" in capsys.readouterr().err

import pytest

from tests.syntax_samples import ONE_WRONG, PROJECT, RIGHT, conllu
from workbench import api
from workbench.cli.app import run
from workbench.cli.trees import tree_text
from workbench.core.parsifal.parser.trees import Tree
from workbench.formats.writers import report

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
    assert good.pop("score") > bad[0]["score"]
    assert good == {
        "sentence": "Will Sue see Mary?",
        "accepted": True,
        "tree": "[S [NP [N Sue]] [VP [Aux Will] [V see] [NP [N Mary]]]]",
        "reason": None,
        "words": ["Will", "Sue", "see", "Mary", "?"],
        "heads": [3, 3, 0, 3, 3],
        "relations": ["aux", "nsubj", "root", "obj", "punct"],
        "nearest": None,
        "lacking": [],
        "advice": [],
    }
    assert (
        bad[0] == bad[1] and not bad[0]["accepted"] and bad[0]["tree"] is None and "(word" in bad[0]["reason"]
    )


def test_people_get_a_drawn_tree_and_a_count(workbench, learned):
    printed = workbench("parse", learned, "Sue will see Mary.", "Sue will blorp.")
    assert printed.startswith(DRAWN)
    assert "“blorp” is not in the lexicon" in printed and printed.endswith("Accepted 1 of 2.\n")


def test_a_rejected_sentence_gets_its_nearest_tree_and_the_rules_that_it_lacks(workbench, tmp_path):
    workbench("learn", "switch-rule", "--trials", 1, "--save", path := tmp_path / "statements.toml")
    [found] = workbench("parse", path, "Will Sue see Mary?", "--json")["parses"]
    assert found["nearest"] == "[S [NP [N Sue]] [VP [Aux Will] [V see] [NP [N Mary]]]]"
    assert found["heads"] == [3, 3, 0, 3, 3]
    assert {"rule": "S question start: [Aux] → switch", "schemas": ["Auxiliary inversion"]} in found[
        "lacking"
    ]
    printed = workbench("parse", path, "Will Sue see Mary?", "--brackets")
    assert "(?X lacks a rule):\n[?S " in printed and all(each in printed for each in found["advice"])


def test_every_sentence_of_a_conllu_file_gets_a_head_for_every_word_line(workbench, learned, tmp_path):
    contracted = "1-2\tSue'll" + "\t_" * 8 + "\n" + conllu(RIGHT, "Target_Child").partition("\n")[2]
    text = "# newdoc\n\n" + conllu("?/_/_ !/_/_") + contracted + conllu(ONE_WRONG, "Target_Child")
    (path := tmp_path / "some.conllu").write_text(text)
    parses = workbench("parse", learned, "--from", path, "--json")["parses"]
    assert [each["heads"] for each in parses] == [[0, 1], [3, 3, 0, 3, 3], [3, 3, 0, 5, 3, 3]]
    assert workbench("parse", learned, "--from", path, "--conllu").count("# accepted = ") == 3
    assert "--conllu" in workbench("parse", learned, "--conllu", "--json", status=2)


def test_show_and_the_report_list_the_revisions(workbench):
    path = PROJECT.parent.with_name("format-5") / "parsifal.toml"
    assert "  Passive is switched off\n  Agreement costs 6\n" in workbench("show", path)
    assert workbench("show", path, "--json")["revisions"]["prices"] == {"Agreement": 6, "movement": 0.25}
    assert "Passive is switched off" in report.write(api.load(path)).data.decode()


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

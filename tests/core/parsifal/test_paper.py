"""What Berwick (1981) says that Lparsifal learns, for both learners."""

from dataclasses import replace

import pytest

from workbench.core.parsifal.explanation.story import story_of_step
from workbench.core.parsifal.grammar.base_rules import base_rules

TREES = {
    "John kissed Mary.": "[S [NP [N John]] [VP [V kissed] [NP [N Mary]]]]",
    "Will John kiss Mary?": "[S [NP [N John]] [VP [Aux Will] [V kiss] [NP [N Mary]]]]",
    "Who did John kiss?": "[S [NP-1 [N Who]] [NP [N John]] [VP [Aux did] [V kiss] [NP-1 t]]]",
    "I gave the bottle to the baby.": "[S [NP [N I]] [VP [V gave] [NP [Det the] [N bottle]] "
    "[PP [P to] [NP [Det the] [N baby]]]]]",
    "John has been kissing Mary.": "[S [NP [N John]] [VP [Aux has] [Aux been] [V kissing] [NP [N Mary]]]]",
    "Kiss Mary!": "[S [NP *you*] [VP [V Kiss] [NP [N Mary]]]]",
    "Mary was kissed.": "[S [NP-1 [N Mary]] [VP [Aux was] [V kissed] [NP-1 t]]]",
    "Never has John kissed Mary.": "[S [Adv Never] [NP [N John]] [VP [Aux has] [V kissed] [NP [N Mary]]]]",
}
STARRED = [
    "I wonder did Sue kiss John.",
    "John has kiss Mary.",
    "Never John has kissed Mary.",
    "Who John kissed?",
    "John was slept.",
    "The boys sleeps.",
]


@pytest.mark.parametrize("learner", ["careful", "1981"])
class TestEnglish:
    @pytest.mark.parametrize("sentence", TREES)
    def test_builds_the_right_tree(self, trained, learner, sentence):
        assert trained("english", learner).parser.parse(sentence).tree.bracketing() == TREES[sentence]

    @pytest.mark.parametrize("sentence", STARRED)
    def test_rejects(self, trained, learner, sentence):
        assert not trained("english", learner).parser.parse(sentence).accepted

    def test_a_switch_is_recorded_in_the_tree(self, trained, learner):
        parser = trained("english", learner).parser
        assert parser.parse("Will John kiss Mary?").tree.inverted
        assert not parser.parse("John will kiss Mary.").tree.inverted

    def test_starts_with_no_rules(self, trained, learner):
        document, steps, *_ = trained("english", learner)
        assert not document.grammar_at(steps, 0).rules
        assert not document.parser().parse("John slept.").accepted


def test_one_sentence_fixes_the_verb_phrase_rule(trained):
    document, steps, *_ = trained("verb-phrase-rule", "1981")
    grammar = document.grammar_at(steps, 1)
    assert base_rules(grammar) == ["S → NP VP", "NP → N", "VP → V (NP)"]
    assert document.parser(grammar).parse("Mary kissed John").accepted
    assert not document.parser(grammar).parse("John Mary kissed").accepted


def test_attach_fails_and_switch_holds(trained):
    document, steps, *_ = trained("switch-rule", "1981")
    scene = next(each for each in story_of_step(document, steps, 1).scenes if each.action == "switch")
    assert [[leaf.word for leaf in cell.walk() if leaf.word] for cell in scene.buffer] == [
        ["Will"],
        ["John"],
        ["kiss"],
    ]
    assert scene.impasse
    assert (scene.trials[0].action, scene.trials[0].held) == ("attach", False)
    assert (scene.trials[-1].action, scene.trials[-1].held) == ("switch", True)
    assert [change.what for change in scene.changes] == ["new"]


def test_the_switch_rule_generalizes_by_merging(trained):
    document, steps, grammar, parser = trained("switch-rule", "1981")
    (first,) = (rule for rule in document.grammar_at(steps, 2).rules if rule.kind == "switch")
    (last,) = (rule for rule in grammar.rules if rule.kind == "switch")
    assert {"1:Aux", "2:NP", "above:nothing"} <= last.pattern < first.pattern
    assert "2:name" in first.pattern - last.pattern
    assert last.sources[0] == "Will John kiss Mary?"
    assert last.uses == 3
    assert parser.parse("I wonder whether Mary did kiss Sue.").accepted
    assert not parser.parse("I wonder did Sue kiss John.").accepted


def test_acquisition_may_not_call_itself(example, run):
    document = example("switch-rule")
    question_first = replace(document, training=(document.training[1], *document.training[:2]))
    steps = run(question_first, trials=3).steps
    assert [step.outcome for step in steps] == ["too hard", "learned", "learned"]


def test_the_same_learner_puts_heads_last(trained):
    document, steps, grammar, parser = trained("head-final")
    report = document.report(steps)
    assert report["converged"]
    assert report["tests_wrong"] == []
    assert "PP → NP P" in base_rules(grammar)
    assert parser.parse("taro-ga hana-ga neta to itta").tree.bracketing() == (
        "[S [NP [N taro-ga]] [VP [S [NP [N hana-ga]] [VP [V neta]] [C to]] [V itta]]]"
    )


def test_the_1981_learner_also_puts_heads_last(trained):
    assert trained("head-final", "1981").parser.parse("taro-ga hana-o mita.").tree.bracketing() == (
        "[S [NP [N taro-ga]] [VP [NP [N hana-o]] [V mita]]]"
    )

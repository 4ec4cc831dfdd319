"""The careful learner beyond the paper, and the parser as people type at it."""

# Word lists and sentences read best as running text.
# ruff: noqa: E501, SIM905

import dataclasses
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from workbench.core.parsifal.explanation.generation import generate
from workbench.core.parsifal.explanation.story import story_of_sentence
from workbench.core.parsifal.grammar.base_rules import base_rules
from workbench.core.parsifal.grammar.lexicon import Entry

TREES = {
    "Who was the book given to?": "[S [NP-2 Who] [NP-1 the book] [VP was given [NP-1 t] [PP to [NP-2 t]]]]",
    "Who did Sue say was kissed?": "[S [NP-1 Who] [NP Sue] [VP did say [S [NP-1 t] [VP was kissed [NP-1 t]]]]]",
    "Sue wants to be kissed.": "[S [NP-1 Sue] [VP wants [S [NP-1 PRO] [VP to be kissed [NP-1 t]]]]]",
    "I wonder what Bill ate.": "[S [NP I] [VP wonder [S [NP-1 what] [NP Bill] [VP ate [NP-1 t]]]]]",
    "The boy that Mary kissed slept.": "[S [NP-1 The boy [S that [NP Mary] [VP kissed [NP-1 t]]]] [VP slept]]",
    "Did the boy that slept run?": "[S [NP-1 the boy [S that [NP-1 t] [VP slept]]] [VP Did run]]",
    "Sue's dog's very big.": "[S [NP [NP Sue] 's dog] [VP 's [AP very big]]]",
    "Pick it up!": "[S [NP *you*] [VP Pick [NP it] up]]",
    "Bill kissed Mary and the dog.": "[S [NP Bill] [VP kissed [NP [NP Mary] and [NP the dog]]]]",
    "Bill kissed Mary and the dog ran.": "[S [S [NP Bill] [VP kissed [NP Mary]]] and [S [NP the dog] [VP ran]]]",
    "What was said to have been eaten?": "[S [NP-1 What] [NP-1 t] [VP was said [NP-1 t] [S [NP-1 PRO] [VP to have been eaten [NP-1 t]]]]]",
    "The boy to whom Sue gave it ran.": "[S [NP The boy [S [PP-1 to [NP whom]] [NP Sue] [VP gave [NP it] [PP-1 t]]]] [VP ran]]",
    "John, Mary, and Sue ran.": "[S [NP [NP John] , [NP [NP Mary] and [NP Sue]]] [VP ran]]",
    "Today, John and Sue ran.": "[S Today [NP [NP John] and [NP Sue]] [VP ran]]",
    "John hugged and kissed Mary.": "[S [NP John] [VP hugged and kissed [NP Mary]]]",
    "Sue talked to Bill and to Tom.": "[S [NP Sue] [VP talked [PP [PP to [NP Bill]] and [PP to [NP Tom]]]]]",
    "How old is the dog?": "[S [AP-1 How old] [NP the dog] [VP is [AP-1 t]]]",
}
MINIMAL_PAIRS = [
    ("Don't be sad!", "John doesn't be sad."),
    ("John is being chased.", "John is being sleeping."),
    ("Sam woke him up.", "Sam woke up him."),
    ("There are dogs in the park.", "There are a dog in the park."),
    ("The boy who slept ran.", "The boy what slept ran."),
    ("What did John find and carry?", "What did John find and carried the box?"),
    ("The boy's dog barked.", "Boy's dog barked."),
    ("John or Mary is happy.", "John but Mary is happy."),
    ("I know where he is.", "I know where he's."),
    ("Sue made Mary cry.", "Mary was made cry."),
    ("John, Mary and Sue ran.", "John Mary and Sue ran."),
    ("Why did John sleep?", "Why John slept?"),
]


@pytest.fixture
def parser(trained):
    return trained("english").parser


def test_the_example_is_learned_in_full(trained):
    document, steps, grammar, _ = trained("english")
    report = document.report(steps)
    assert report["converged"]
    assert report["tests_wrong"] == []
    assert all(steps[-1].held_out)
    assert not set(document.training) & set(document.tests)
    assert any(re.fullmatch(r"NP → \(Det\) .*Adj\* N \(PP\) \(S\)", line) for line in base_rules(grammar))


@pytest.mark.parametrize("sentence", TREES)
def test_wider_constructions(parser, sentence):
    bracketing = parser.parse(sentence).tree.bracketing()
    assert re.sub(r"\[(?![NVAP]P|S)\w+ (\S+?)\]", r"\1", bracketing) == TREES[sentence]


@pytest.mark.parametrize(("good", "bad"), MINIMAL_PAIRS)
def test_minimal_pairs(parser, good, bad):
    assert parser.parse(good).accepted
    assert not parser.parse(bad).accepted


@pytest.mark.parametrize(
    "typed",
    [
        "who did john kiss",
        "WHO DID JOHN KISS ?",
        " “Who did John kiss?” ",
        "Mary’s dog won’t sleep",
        "Sue ran!",
    ],
)
def test_sentences_as_people_type_them(parser, typed):
    assert parser.parse(typed).accepted


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("The horse raced past the barn fell.", "at “fell” (word 7): the clause is already complete"),
        ("The boys sleeps.", "at “sleeps” (word 3): it does not agree with the subject"),
        ("John kissed.", "at the end of the sentence: the verb still needs NP"),
        ("John blorp the.", "at the end of the sentence: no rule closes the NP"),
        ("?!", "there are no words in it"),
        ("John slept and " * 100, "the sentence has 300 words, and the limit is 250"),
    ],
)
def test_a_rejection_says_where_and_why(parser, sentence, reason):
    assert parser.parse(sentence).reason.startswith(reason)
    assert story_of_sentence(parser, sentence).reason.startswith(reason)


@pytest.mark.parametrize(
    "sentence", ["Bill said that " * 82 + "John slept.", "John" + "'s dog" * 120 + " slept."]
)
def test_the_longest_sentences_have_trees(parser, sentence):
    assert parser.parse(sentence).tree.bracketing().count("[N ") > 80


def test_disabling_the_switch_rules_stops_inversion_only(trained):
    document, _, grammar, _ = trained("english")
    rules = tuple(
        replace(rule, disabled=rule.kind == "switch" and not rule.diagnostic) for rule in grammar.rules
    )
    parser = document.parser(replace(grammar, rules=rules))
    assert parser.parse("John will kiss Mary.").accepted
    assert not parser.parse("Will John kiss Mary?").accepted
    checks = [
        check for scene in story_of_sentence(parser, "Will John kiss Mary?").scenes for check in scene.checks
    ]
    assert any(check.rule.kind == "switch" and check.why == "it is disabled" for check in checks)


def test_generated_sentences_are_new_varied_and_repeatable(trained):
    document, _, _, parser = trained("english")
    made = generate(parser, 40, seed=1)
    assert len({each.sentence for each in made} - {each.text for each in document.training}) >= 38
    assert all(parser.parse(each.sentence).accepted for each in made)
    assert any(each.tree.inverted for each in made)
    assert [each.sentence for each in generate(parser, 40, seed=1)] == [each.sentence for each in made]
    assert generate(document.parser(), 5) == []


WORDS = "John the dog who that to and 's was has will kissed give wants said in not her big".split()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8), st.sampled_from(".?!"))
def test_any_string_gets_a_tree_of_its_words_or_a_reason(trained, words, force):
    parse = trained("english").parser.parse(" ".join(words) + force)
    if parse.accepted:
        assert sorted(leaf.position for leaf in parse.tree.walk() if leaf.position >= 0) == list(
            range(len(words))
        )
        spoken = {each.index for each in parse.tree.walk() if not each.is_trace}
        assert all(each.index in spoken - {0} for each in parse.tree.walk() if each.is_trace)
    else:
        assert parse.reason.startswith("at ")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 2900), st.lists(st.sampled_from(WORDS), max_size=3), st.integers(3, 8))
def test_no_action_depends_on_a_word_beyond_the_third_cell(trained, row, ending, shared):
    document, _, _, parser = trained("english")
    first = parser.parse(document.training[row])
    shared = min(shared, len(first.words))
    second = parser.parse(" ".join([*first.words[:shared], *ending]) + first.force)

    def early(parse):
        scenes = story_of_sentence(parser, parse.sentence).scenes
        return [
            scene.action
            for scene in scenes
            if len(parse.words) - len(scene.upcoming) <= shared and len(scene.buffer) == 3
        ]

    if second.force == first.force:
        assert all(a == b for a, b in zip(early(first), early(second), strict=False))


def test_a_new_word_is_guessed_unless_that_is_switched_off(trained):
    document, _, grammar, parser = trained("english")
    assert "[NP [Det The] [N wolf]]" in parser.parse("The wolf kissed Mary.").tree.bracketing()
    strict = document.parser(replace(grammar, guesses=False))
    assert strict.parse("The wolf kissed Mary.").reason == "“wolf” is not in the lexicon"


def test_an_open_list_of_frames_allows_others(trained):
    document, _, grammar, _ = trained("english")
    for frames, accepted in (("-; *", True), ("-", False)):
        lexicon = (*document.lexicon, Entry("blicked", "V", "fin", frames))
        parser = dataclasses.replace(document, lexicon=lexicon).parser(grammar)
        assert parser.parse("John blicked.").accepted
        assert parser.parse("John blicked Mary.").accepted == accepted

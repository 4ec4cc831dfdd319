"""What is learned from counts in small corpora: word order, and the features of function words."""

import random
from dataclasses import replace

import pytest

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import Sentence


def corpus_of(patterns, classes, count=400):
    """Fill patterns with words. Each class has a tag, and its words between spaces."""
    chosen, sentences = random.Random(0), []
    for _ in range(count):
        slots = [classes[each] for each in chosen.choice(patterns).split()]
        words = [chosen.choice(words.split()) for _, words in slots]
        sentences.append(Sentence(" ".join(words) + " .", tags="|".join(f"{tag};" for tag, _ in slots)))
    return ParsifalDocument(training=tuple(sentences))


ENGLISH = {
    "D": ("Det;", "the a"),
    "N": ("N;sg", "dog cat box house picture friend"),
    "Ns": ("N;pl", "dogs cats boxes"),
    "Vi": ("V;fin", "slept sat waited"),
    "Vt": ("V;fin", "saw found liked"),
    "Ving": ("V;ing", "sleeping waiting"),
    "A": ("Adj;", "big old"),
    "in": ("P;", "in near"),
    "of": ("P;", "of"),
    "she": ("N;pro", "she he"),
    "her": ("N;pro", "him them"),
    "was": ("Aux;be fin", "was"),
    "were": ("Aux;be fin", "were"),
    "right": ("Adv;", "right"),
    "there": ("Adv;place", "there here"),
}
CLAUSES = ["D N Vi", "D N Vt D N", "D A N Vt D N"]


def tree(parser, text):
    parse = parser.parse(text)
    return parse.tree.bracketing() if parse.accepted else parse.reason


def test_an_adposition_that_shuns_verbs_goes_with_nouns(run):
    patterns = [*CLAUSES, "D N Vi in D N", "D N Vt D N in D N", "D N Vt D N of D N", "D N of D N Vi"]
    parser = run(corpus_of(patterns, ENGLISH)).parser
    assert "[N picture] [PP [P of]" in tree(parser, "The dog saw a picture of the cat.")
    assert "[N picture]] [PP [P in]" in tree(parser, "The dog saw a picture in the house.")


def test_fragments_compounds_and_degree_words(run):
    patterns = [
        *CLAUSES,
        "D N",
        "in D N",
        "D N Vi in D N",
        "D N Vt D N N",
        "D N Vi there",
        "D N Vi right there",
    ]
    parser = run(corpus_of(patterns, ENGLISH)).parser
    assert tree(parser, "A cat.") == "[S [NP [Det A] [N cat]]]"
    assert tree(parser, "Near the box.") == "[S [PP [P Near] [NP [Det the] [N box]]]]"
    assert "[NP [Det the] [N dog] [N house]]" in tree(parser, "A cat saw the dog house.")
    assert "[AdvP [Adv right] [Adv here]]" in tree(parser, "A cat sat right here.")
    assert not parser.parse("Cat a.").accepted


def test_case_and_agreement_that_the_tags_leave_out(run):
    patterns = [*CLAUSES, "she Vt her", "she Vi", "D N Vt her", "D N was Ving", "D Ns were Ving"]
    parser = run(corpus_of(patterns, ENGLISH)).parser
    for good, bad in (
        ("She saw him.", "Him saw them."),
        ("She saw him.", "She saw he."),
        ("The dogs were sleeping.", "The dog were sleeping."),
    ):
        assert (parser.parse(good).accepted, parser.parse(bad).accepted) == (True, False), bad


def test_a_few_wrong_tags_do_not_become_grammar(run):
    classes = ENGLISH | {
        "did": ("Aux;do fin", "did"),
        "slip": ("V;fin", "did"),
        "not": ("Neg;", "not"),
        "V": ("V;bare", "succeed sleep wait"),
    }
    good = corpus_of([*CLAUSES, "she did not V", "she did V"], classes, 600)
    slips = corpus_of(["she not did V", "she not slip V"], classes, 3)
    parser = run(replace(good, training=good.training + slips.training)).parser
    assert parser.parse("He did not succeed.").accepted
    assert not parser.parse("He not did succeed.").accepted


def test_a_postposition_that_marks_subjects_makes_no_pp(run):
    japanese = {
        "N": ("N;", "inu neko hon ie kodomo"),
        "ga": ("P;", "ga"),
        "o": ("P;", "o"),
        "de": ("P;", "de"),
        "Vi": ("V;", "neta hashitta"),
        "Vt": ("V;", "mita katta"),
        "A": ("Adj;", "ookii furui"),
    }
    patterns = ["N ga Vi", "N ga N o Vt", "N ga N de Vi", "N ga A"]
    parser = run(corpus_of(patterns, japanese)).parser
    subject, predicate = parser.parse("Inu ga ie de neta.").tree.children
    assert (subject.slot, subject.bracketing()) == ("subj", "[NP [N Inu] [P ga]]")
    assert predicate.bracketing() == "[VP [PP [NP [N ie]] [P de]] [V neta]]"


@pytest.mark.parametrize(
    ("patterns", "subject_first"),
    [
        (["D N Vt D N", "D N Vi", "Vt D N", "Vi D N", "D N Vi in D N", "Vi in D N"], True),
        (["Vi D N", "Vt D N D N", "Vi D N in D N"], False),
    ],
)
def test_unspoken_subjects_do_not_turn_the_subject_parameter(run, patterns, subject_first):
    parameters = run(corpus_of(patterns, ENGLISH)).grammar.parameters
    assert {each.name: each.before for each in parameters}["subject"] == subject_first

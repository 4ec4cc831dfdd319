"""Nearest derivations, dependencies, scores, and teaching one sentence."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace as amended

from tools.parsifal_english import lexicon
from workbench.core.errors import InputError
from workbench.core.parsifal.analysis.scoring import score_pairs, score_treebank
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, Token
from workbench.core.parsifal.teaching import taught


@pytest.fixture(scope="module")
def english(trained):
    document, _, grammar, _ = trained("english")
    return replace(document, learned=grammar)


@pytest.fixture(scope="module")
def analyst(english):
    return english.analyst()


def arcs(analysis):
    return " ".join(f"{each.head}:{each.relation}" for each in analysis.dependencies)


# These are model-labelled, by the guidelines of Universal Dependencies. The last three are rejected.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John gave Mary the book.", "2:nsubj 0:root 2:iobj 5:det 2:obj 2:punct"),
        ("The boy is happy.", "2:det 4:nsubj 4:cop 0:root 4:punct"),
        ("Who did John kiss?", "4:obj 4:aux 4:nsubj 0:root 4:punct"),
        ("Who did John talk to?", "4:obl 4:aux 4:nsubj 0:root 1:case 4:punct"),
        ("John wants to sleep.", "2:nsubj 0:root 4:mark 2:xcomp 2:punct"),
        ("The boy who left slept.", "2:det 5:nsubj 4:nsubj 2:acl:relcl 0:root 5:punct"),
        ("John and Mary slept.", "4:nsubj 3:cc 1:conj 0:root 4:punct"),
        ("There is a dog.", "2:expl 0:root 4:det 2:nsubj 2:punct"),
        ("The boy's dog slept.", "2:det 4:nmod:poss 2:case 5:nsubj 0:root 5:punct"),
        ("In the box.", "3:case 3:det 0:root 3:punct"),
        ("The dog house fell.", "3:det 3:compound 4:nsubj 0:root 4:punct"),
        ("The boys sleeps.", "2:det 3:nsubj 0:root 3:punct"),
    ],
)
def test_dependencies(analyst, text, expected):
    assert arcs(analyst.analyse(text)) == expected


@pytest.fixture(scope="module", params=["trained", "untrained"])
def chosen(request, english):
    return english.analyst(english.grammar if request.param == "trained" else english.initial_grammar())


VOCABULARY = [*sorted({each.word for each in lexicon()}), "wug", "Blick", ","]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(VOCABULARY), max_size=8), st.sampled_from([".", "?", "!", ""]))
@example(["'d", "'d", "Alice", "'d", "'d"], ".")
def test_any_string_of_words_has_one_tree_of_dependencies(chosen, words, force):
    analysis = chosen.analyse(" ".join(["dog", *words]) + force)
    heads = [each.head for each in analysis.dependencies]
    assert analysis.tree is not None
    assert heads.count(0) == 1
    for word in range(1, len(heads) + 1):
        for _ in heads:
            word = word and heads[word - 1]
        assert word == 0
    assert analysis.accepted == chosen.parser.parse(analysis.sentence).accepted


@pytest.mark.parametrize(
    "ladder",
    [
        ("The boys sleep.", "The boys sleeps.", "Boys the sleeps the."),
        ("He kissed her.", "Him kissed her.", "Her him the kissed."),
        ("The wolf kissed Mary.", "Wolf the kissed Mary."),
    ],
)
def test_the_score_is_graded(analyst, ladder):
    scores = [analyst.analyse(each).score for each in ladder]
    assert scores == sorted(set(scores), reverse=True)


def test_a_rejected_sentence_names_the_rules_that_it_lacks(analyst):
    analysis = analyst.analyse("In the box.")
    assert not analysis.accepted
    assert "attach fragment" in [each.action for each in analysis.lacking]
    assert (analysis.repairs, analysis.new_uses) == ([], [])


def test_a_miscategorized_word_is_blamed_and_not_the_rules(english):
    wrong = replace(english, lexicon=(*english.lexicon, Entry("careful", "V", "bare", "-", learned=True)))
    analysis = wrong.analyst().analyse("John is very careful.")
    assert not analysis.accepted
    assert [(each.word, each.category) for each in analysis.new_uses] == [("careful", "Adj")]
    assert analysis.lacking == []


def test_teaching_a_sentence_adds_rules_and_changes_no_other_judgement(english, analyst):
    grammar = taught(english, Sentence("In the box."))
    parser = english.parser(grammar)
    assert parser.parse("In the box.").tree.bracketing() == "[S [PP [P In] [NP [Det the] [N box]]]]"
    assert set(english.grammar.rules) < set(grammar.rules)
    for each in english.tests:
        assert parser.parse(each).accepted == analyst.parser.parse(each).accepted


def test_what_no_schema_allows_cannot_be_taught(english):
    with pytest.raises(InputError, match="no rules could parse this sentence"):
        taught(english, Sentence("John slept and."))


def annotated(text, heads):
    forms = text.split()
    return Sentence(
        text,
        tokens=tuple(
            Token(form, "PUNCT" if form == "." else "X", head, "dep")
            for form, head in zip(forms, heads, strict=True)
        ),
    )


def test_a_treebank_is_scored_without_its_punctuation(analyst):
    right, wrong = annotated("John kissed Mary .", [2, 0, 2, 1]), annotated("The boys sleeps .", [3, 3, 0, 3])
    score = score_treebank(analyst, [right, wrong])
    assert (score.heads.right, score.heads.total, score.accepted.value) == (5, 6, 0.5)


def test_a_tied_pair_counts_half(analyst):
    pairs = [MinimalPair("He slept.", "Him slept.", "case"), MinimalPair("He slept.", "He slept.", "tie")]
    score = score_pairs(analyst, pairs)
    assert {name: each.value for name, each in score.by_phenomenon.items()} == {"case": 1, "tie": 0.5}


def test_gold_trees_change_neither_learning_nor_analyses(english, analyst, run):
    bare = tuple(Sentence(each.text.replace(".", " .")) for each in english.training[:60])
    gold = tuple(annotated(each.text, [1] * len(each.text.split())) for each in bare)
    plain = ParsifalDocument(lexicon=english.lexicon, training=bare)
    assert run(replace(plain, training=gold, treebank=gold)).grammar == run(plain).grammar
    for each in gold[:10]:
        unread = amended(each, tokens=tuple(Token(token.form, token.upos) for token in each.tokens))
        assert arcs(analyst.analyse(each)) == arcs(analyst.analyse(unread))

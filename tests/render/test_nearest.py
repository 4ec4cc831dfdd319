from dataclasses import replace

from msgspec.structs import replace as amended

from tests.syntax_samples import project
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import Sentence, Token
from workbench.project.parsifal_edits import with_corrected, with_taught
from workbench.render.nearest import RULES, SCHEMAS, WORDS, advice, key_to, marked_tree


def with_grammar(**changes):
    return replace(project(), learned=amended(project().learned, **changes))


def without_inversion():
    return with_grammar(rules=tuple(each for each in project().learned.rules if each.action != "switch"))


def test_an_accepted_sentence_has_no_marks_and_no_advice():
    analysis = project().analyst().analyse("Will Mary kiss John?")
    assert marked_tree(analysis) == analysis.tree and advice(analysis) == [] and key_to(analysis.tree) == ""


def test_a_step_with_no_rule_is_marked_and_named_with_its_schema():
    analysis = without_inversion().analyst().analyse("Will Mary kiss John?")
    tree = marked_tree(analysis)
    assert tree.bracketing() == "[?S [NP [N Mary]] [VP [Aux Will] [V kiss] [NP [N John]]]]"
    assert key_to(tree) == "?X lacks a rule"
    assert advice(analysis) == [(RULES, "S question start: [Aux] → switch (Auxiliary inversion)", None)]


def test_what_no_schema_allows_is_marked():
    analysis = project().analyst().analyse("Sue will see whether the whether Mary the.")
    assert {"*", "…"} & set(marked_tree(analysis).bracketing())
    assert [each.text for each in advice(analysis) if each.heading == SCHEMAS] == analysis.repairs != []


def test_correcting_a_word_replaces_the_guess_and_keeps_the_rest():
    guess, other = Entry("dog", "V", "bare", "NP", learned=True), Entry("cat", "N", "sg", learned=True)
    document = with_grammar(words=(guess, other))
    [piece] = advice(document.analyst().analyse("Sue will see the dog."))
    assert piece[:2] == (WORDS, "“dog” is known only as a verb; here it would be a noun")
    corrected = with_corrected(document, piece.entry)
    assert corrected.lexicon[-1].word == "dog" and corrected.learned == amended(
        document.learned, words=(other,)
    )
    assert corrected.parser().parse("Sue will see the dog.").accepted


def test_a_taught_sentence_joins_the_training_once_and_without_its_tree():
    sentence = Sentence("Will Mary kiss John?", tokens=(Token("Will", "AUX", 0, "root"),))
    taught = with_taught(without_inversion(), sentence)
    assert taught.parser().parse(sentence).accepted and taught.training[-1] == Sentence(sentence.text)
    assert set(without_inversion().grammar.rules) < set(taught.grammar.rules)
    assert with_taught(taught, sentence) == taught

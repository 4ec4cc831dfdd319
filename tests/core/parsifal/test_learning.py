"""Other word orders, new words, noise, and the guards."""

import itertools
from dataclasses import replace

import pytest

from tests.benchmarks import parsifal_languages as languages
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats import corpus


def hearing(document, texts, keep=0):
    return replace(document, training=(*map(Sentence, texts), *document.training[:keep]), tests=())


@pytest.mark.parametrize("values", list(itertools.product((True, False), repeat=3)))
def test_gibson_and_wexlers_languages_are_learned_exactly(run, values):
    strings = languages.gibson_wexler(*values)
    assert len(strings) == (18 if values[2] else 12)
    document = ParsifalDocument(lexicon=languages.GIBSON_WEXLER_LEXICON)
    parser = run(hearing(document, [each + "." for each in strings])).parser
    symbols = [each.word for each in document.lexicon]
    universe = (" ".join(each) for size in range(1, 7) for each in itertools.permutations(symbols, size))
    assert sorted(each for each in universe if parser.parse(each + ".").accepted) == strings


@pytest.mark.parametrize("seed", [17, 31, 34])
def test_a_far_fetched_analysis_of_an_early_sentence_does_not_stay(run, seed):
    strings = [each + "." for each in languages.gibson_wexler(True, True, True)]
    parser = run(
        hearing(ParsifalDocument(lexicon=languages.GIBSON_WEXLER_LEXICON), strings), seed=seed
    ).parser
    assert [each for each in ("Adv V O1.", "S V O2.", "O1.") if parser.parse(each).accepted] == []


def test_a_verb_in_second_position_leaves_a_trace_at_the_end(run):
    strings = [each + "." for each in languages.gibson_wexler(True, True, True)]
    parser = run(hearing(ParsifalDocument(lexicon=languages.GIBSON_WEXLER_LEXICON), strings)).parser
    assert parser.parse("S V O1.").tree.bracketing() == "[S [NP [N S]] [VP [V-1 V] [NP [N O1]] [V-1 t]]]"


def test_an_ambiguous_trigger_waits_unless_the_guard_is_off(example, run):
    document = hearing(example("english"), ["John kissed Mary.", "John slept.", "John kissed Mary."])
    for triggers, first in ((True, "waited"), (False, "learned")):
        steps = run(document, trials=3, options={"order": "listed", "triggers": triggers}).steps
        assert steps[0].outcome == first
        assert steps[2].outcome in ("learned", "parsed")


def test_waiting_ends(example, run):
    document, steps, *_ = run(hearing(example("english"), ["John kissed Mary."]))
    assert document.report(steps)["converged"]


def test_a_small_corpus_is_believed_in_full(example, run):
    document, steps, *_ = run(hearing(example("english"), [], keep=80))
    assert document.report(steps)["training_parsed"] >= 79


BAD = ["Slept John.", "John has kiss Mary.", "The boys sleeps.", "Dog the slept.", "John arrived Mary."]


def test_bad_sentences_do_no_lasting_harm_even_when_heard_first(example, run):
    document = hearing(example("english"), BAD, keep=600)
    parser = run(document, options={"order": "listed"}, trials=1210).parser
    assert [each for each in BAD if parser.parse(each).accepted] == []
    assert parser.parse("John kissed Mary.").tree.children[0].slot == "subj"
    credulous = run(document, options={"order": "listed", "entrenchment": 0}, trials=1210).parser
    assert credulous.parse("Sue has kiss Bill.").accepted


def test_categories_and_frames_are_learned_from_objects_and_actions(trained):
    _, steps, grammar, parser = trained("objects-and-actions")
    learned = {(each.word, each.category) for each in grammar.words if each.category != "V"}
    kinds = {
        "Det": "the a my",
        "Adj": "big red little",
        "Aux": "will can must",
        "P": "in near with",
        "Neg": "not",
    }
    assert learned == {(word, category) for category, words in kinds.items() for word in words.split()}
    frames = {each.word: each.frames for each in grammar.words}
    assert (frames["sleep"], frames["kiss"]) == ("-", "NP")
    assert not parser.parse("John will sleep Mary.").accepted
    assert all(steps[-1].held_out)


def test_a_new_word_gets_its_category_from_context(example, run):
    document = replace(example("english"), tests=())
    new = ["The wug slept.", "John will blick the dog.", "Mary saw a very snarp boy.", "Sue kissed Zelda."]
    document = replace(document, training=(*document.training[:400], *map(Sentence, new)))
    _, _, grammar, parser = run(document, options={"order": "listed"}, trials=404)
    assert {(each.word, each.category, each.learned) for each in grammar.words} == {
        ("wug", "N", True),
        ("blick", "V", True),
        ("snarp", "Adj", True),
        ("Zelda", "N", True),
    }
    assert parser.parse("Will Zelda blick the snarp wug?").accepted


def test_tags_teach_a_grammar_that_then_parses_plain_text(run):
    tags = {"the": "Det;;", "dog": "N;sg;", "cat": "N;sg;", "slept": "V;fin;sleep", "saw": "V;fin;see"}
    texts = ["the dog slept", "the cat saw the dog"]
    training = tuple(Sentence(text + " .", tags="|".join(map(tags.get, text.split()))) for text in texts)
    parser = run(ParsifalDocument(training=training)).parser
    assert parser.parse("The dog saw the cat").tree.children[1].children[1].slot == "obj"
    assert not parser.parse("Dog the slept.").accepted


def test_faults_name_their_cells_and_do_not_stop_learning(run):
    lexicon = (
        Entry("John", "N"),
        Entry("ran", "V"),
        Entry("x", "Noun"),
        Entry("y", "V", "fin bare"),
        Entry("z", "V", "", "Np"),
    )
    document = ParsifalDocument(
        lexicon=lexicon, training=(Sentence("*ran John"), Sentence(""), Sentence("John ran."))
    )
    assert [(each.sheet, each.row, each.column) for each in document.faults()] == [
        ("lexicon", 2, "category"),
        ("lexicon", 3, "features"),
        ("lexicon", 4, "frames"),
        ("training", 0, "text"),
    ]
    _, steps, _, parser = run(document)
    assert {step.sentence for step in steps} == {2}
    assert parser.parse("John ran.").accepted


def test_structure_dependence_on_mccoys_corpus(corpora, example, run):
    folder = corpora / "syntax/mccoy"
    training, test = (
        [line.split("\t")[1] for line in (folder / name).read_text("utf-8").splitlines()]
        for name in ("question.dev", "question.gen")
    )
    parser = run(hearing(example("english"), training), trials=1000).parser
    assert sum(parser.parse(each).accepted for each in test[:300]) >= 297
    assert not parser.parse("doesn't my raven that sleep does change ?").accepted


def test_colag_german(corpora, run):
    patterns = list(dict.fromkeys(corpus(corpora / "syntax/colag/EngFrJapGerm.txt").sentences(["2253"])))
    parser = run(ParsifalDocument(training=tuple(each for at, each in enumerate(patterns) if at % 5))).parser
    assert sum(parser.parse(each).accepted for each in patterns[::5]) >= 0.98 * len(patterns[::5])
    assert not parser.parse("S Aux Verb O1 .").accepted

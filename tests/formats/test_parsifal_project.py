"""A Parsifal project's file. The one in format-5 is never to be changed: it stands for what users saved."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.test_project_file import TEXT
from workbench import api
from workbench.core.document import Experiment
from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.frequencies import Frequencies
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import Grammar, read_rule
from workbench.core.parsifal.grammar.schemas import ENDOWMENTS, MOST_COSTLY, Revisions, endowment
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, Token
from workbench.formats import project_file

HERE = Path(__file__).parent
SAVED = (HERE / "format-5" / "parsifal.toml").read_text("utf-8")
SCHEMAS = sorted({schema.name for name in ENDOWMENTS for schema in endowment(name).schemas})


def tuples(items, least=0):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


def sentences(tokens):
    return st.builds(Sentence, TEXT, TEXT, TEXT, tokens)


TOKEN = st.builds(Token, TEXT, TEXT, st.integers(-1, 1), TEXT)
GRAMMAR = st.builds(
    Grammar,
    nearest=st.booleans(),
    guesses=st.booleans(),
    endowment=st.sampled_from(ENDOWMENTS),
    frequencies=st.dictionaries(st.tuples(TEXT, TEXT), st.integers(0, 10**8), max_size=5).map(Frequencies),
)
PRICES = st.dictionaries(st.sampled_from([*SCHEMAS, *endowment("careful").costs]), st.floats(0, MOST_COSTLY))


@given(
    st.builds(
        ParsifalDocument,
        training=tuples(sentences(st.just(()))),
        tests=tuples(sentences(tuples(TOKEN))),
        treebank=tuples(sentences(tuples(TOKEN, 1))),
        pairs=tuples(st.builds(MinimalPair, TEXT, TEXT, TEXT)),
        revisions=st.builds(
            Revisions, st.frozensets(st.sampled_from(SCHEMAS)), PRICES.map(lambda each: tuple(each.items()))
        ),
        start=st.none() | GRAMMAR,
        learned=st.none() | GRAMMAR,
    )
)
def test_any_project_survives_save_and_load(document):
    assert project_file.loads(project_file.dumps(document)) == document


def test_a_training_sentence_is_saved_without_its_tree():
    document = ParsifalDocument(training=(Sentence("Go .", tokens=(Token("Go", "VERB", 0, "root"),)),))
    assert project_file.loads(project_file.dumps(document)).training == (Sentence("Go ."),)


def test_format_5_opens_whole_and_its_rules_still_parse():
    document = project_file.loads(SAVED)
    grammar, [tree] = document.learned, document.treebank
    assert (grammar.guesses, grammar.endowment, len(grammar.rules)) == (True, "1981", 28)
    assert grammar.words == (Entry("Ann", "N", "name sg", learned=True),)
    assert grammar.frequencies.totals == {"NP start": 11, "[N name sg]": 3}
    assert [each.head for each in tree.tokens] == [3, 3, 0, 3, 3] and tree.tokens[0].relation == "nsubj"
    assert document.tests[-1].tokens[1] == Token("did", "AUX")
    assert document.pairs[0] == MinimalPair("Sue will see Mary.", "Sue see will Mary.", "word order")
    assert document.revisions == Revisions(frozenset({"Passive"}), (("Agreement", 6), ("movement", 0.25)))
    trees = {
        "Ann will see the boy.": "[S [NP [N Ann]] [VP [Aux will] [V see] [NP [Det the] [N boy]]]]",
        "Will Mary kiss John?": "[S [NP [N Mary]] [VP [Aux Will] [V kiss] [NP [N John]]]]",
        "I wonder did Sue kiss John.": None,
    }
    assert {each["sentence"]: each["tree"] for each in api.parse(document, trees)} == trees
    assert api.score(document)["uas"] == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"Passive"',
            '"Pasive"',
            "revisions.off: there is no schema or constraint “Pasive”; the nearest is “Pas",
        ),
        ('"Passive"', '"movement"', "revisions.off: there is no schema or constraint “movement”"),
        ("movement =", "zzz =", "revisions.prices: there is no schema, constraint or cost “zzz”$"),
        ("= 0.25", "= -1", "the price of “movement” must be from 0 to"),
        ("= 0.25", "= nan", "the price of “movement” must be from 0 to"),
        ("= 0.25", '= "low"', "revisions.prices"),
        ('endowment = "1981"', 'endowment = "../x"', "learned.endowment: there is no “../x”"),
        ("guesses = true", "guesses = 2", "learned.guesses"),
        ("john\t3", "john\t-3", "learned.frequencies, row 2: expected a context"),
        ("john\t3", "john", "learned.frequencies, row 2: expected a context"),
        ("PROPN\t3\tnsubj", "PROPN\t9\tnsubj", "treebank, row 1: the head of “Sue” is “9”"),
        ("PROPN\t3\tnsubj", "PROPN\t3", "treebank, row 1: after the sentence, label and tags, each token"),
        ("treebank = '''\n", "treebank = '''\nGo.\n", "treebank, row 1: the sentence has no tokens"),
        ("\tword order", "\tword\torder", "pairs, row 1: there are 4 columns"),
    ],
)
def test_damage_is_named(old, new, message):
    assert old in SAVED
    with pytest.raises(InputError, match=message):
        project_file.loads(SAVED.replace(old, new, 1))


def test_an_earlier_grammar_guesses_at_nothing_and_has_counted_nothing():
    grammar = project_file.read(HERE / "format-1" / "parsifal.toml").learned
    assert (grammar.guesses, grammar.endowment, grammar.frequencies) == (False, "careful", Frequencies())


@pytest.mark.parametrize(("format", "twins"), [(1, 1), (4, 1), (5, 0)])
def test_a_rule_for_a_tensed_command_gets_a_twin_in_every_grammar_of_an_earlier_project(format, twins):
    texts = [
        "VP imp: [Aux be fin tensed] if 2:Adj → attach aux @60",
        "VP imp: [Aux do fin tensed] → attach aux @50",
        "VP fin: [Aux be fin tensed] → attach aux @50",
    ]
    grammar = Grammar(tuple(read_rule(text, number) for number, text in enumerate(texts, 5)))
    base = ParsifalDocument(start=grammar, learned=grammar)
    saved = project_file.dumps(replace(base, experiment=Experiment({"own": base}, 1, 0.0, 1)))
    document = project_file.loads(saved.replace(f"format = {project_file.FORMAT}", f"format = {format}"))
    twin = read_rule("VP imp: [Aux be fin] if 2:Adj → attach aux @60", 8)
    for each in (document.start, document.learned, document.experiment.languages["own"].start):
        assert each.rules == (*grammar.rules, *[twin] * twins)

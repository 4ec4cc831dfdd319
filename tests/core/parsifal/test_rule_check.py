import random
from dataclasses import replace

import pytest

from workbench.core.parsifal.grammar.lexicon import Entry, Lexicon
from workbench.core.parsifal.grammar.licences import licences_of
from workbench.core.parsifal.grammar.nodes import Op
from workbench.core.parsifal.grammar.rule_check import RuleCheck
from workbench.core.parsifal.grammar.rules import ACTIONS, Rule, read_rule
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.parser.state import apply, moves_at, padded, snapshot, start, window

OWN = (
    Entry("iru", "Aux", "class=progressive fin"),
    Entry("tabete", "V", "form=te"),
    Entry("some", "N", "class=quantity case=partitive"),
)
UNUSUAL = (
    *(Entry("wa", "N", "topic"), Entry("de", "P", "topic"), Entry("his", "N", "pro gen")),
    *(Entry("aux", "Aux"), Entry("verb", "V"), Entry("oh", "Intj"), Entry("verbed", "V", "pass")),
    *(Entry("ga", "P", "nom"), Entry("down", "Adv")),
)


@pytest.mark.parametrize(
    ("text", "part", "message"),
    [
        ("VP hvae: [V en] -> attach V", "packet", "“VP hvae” is not a packet; the nearest is “VP have”"),
        ("S question: [Aux] -> switch", "packet", "“S question” is not a packet"),
        ("VP have: [V en] -> attach det", "action", "“attach det” cannot be done in the packet “VP have”"),
        ("NP N: [] -> close", "action", "“close” belongs in the packet “NP end”"),
        ("VP have: [] -> attach V", "action", "needs an item that begins with a category"),
        ("VP have: [V past] -> attach V", "item", "“past” in the item is not a category or a feature"),
        ("VP have: [V en] if 2:Dett -> attach V", "pattern", "the nearest is “2:Det”"),
        ("VP have: [V en] if node:Det -> attach V", "pattern", "“node:Det” in the pattern is not a feature"),
    ],
)
def test_a_rule_that_cannot_apply_has_one_fault(text, part, message):
    faults = RuleCheck(()).faults(read_rule(text))
    assert list(faults) == [part]
    assert message in faults[part]


@pytest.mark.parametrize(
    "text",
    [
        "VP progressive: [V te] -> attach V",
        "NP N.quantity: [PP] -> attach pp",
        "VP fin obj.partitive: [V] -> attach V",
    ],
)
def test_a_feature_of_ones_own_counts_once_a_word_has_it(text):
    assert "packet" in RuleCheck(()).faults(read_rule(text))
    assert RuleCheck(OWN).faults(read_rule(text)) == {}


@pytest.mark.parametrize("learner", ["careful", "1981"])
@pytest.mark.parametrize("name", ["english", "head-final", "objects-and-actions"])
def test_learned_rules_have_no_faults(trained, name, learner):
    document, _, grammar, _ = trained(name, learner)
    assert replace(document, learned=grammar).faults() == []


def test_a_guess_in_an_abandoned_sentence_is_no_fault(example, run):
    document = replace(example("switch-rule"), training=(Sentence("John will blick wug Mary Sue the."),))
    document, _, grammar, _ = run(document, trials=1)
    assert not grammar.words and any("2:blick" in rule.pattern for rule in grammar.rules)
    assert replace(document, learned=grammar).faults() == []


def test_the_check_knows_every_name_that_the_parser_produces(example):
    """Random strings of words lead into packets that no language uses. A new licence must be listed too."""
    entries = (*example("english").lexicon, *example("head-final").lexicon, *OWN, *UNUSUAL)
    lexicon, check, chosen = Lexicon(entries), RuleCheck(entries), random.Random(0)
    kinds = {}
    for entry in entries:
        kinds.setdefault(entry.category, {}).setdefault(entry.features, []).append(entry.word)
    categories = [*kinds, "Adv", "Adv", "N", "N", "N", "V", "V", "Aux"]

    def word():
        return chosen.choice(chosen.choice(list(kinds[chosen.choice(categories)].values())))

    licences, keys, features = licences_of("careful", Revisions()), set(), set()
    for _ in range(4000):
        words = padded([lexicon.cell(word()) for _ in range(chosen.randint(2, 9))])
        todo = [start(chosen.choice(".?!"))]
        for _ in range(60):
            if todo and (state := todo.pop()).node:
                moves = list(moves_at(licences, state, words))
                keys |= {(move.packet, move.item, move.action) for move in moves}
                features |= snapshot(state, window(state, words))
                chosen.shuffle(moves)
                moves.sort(key=lambda move: move.op is Op.ATTACH)  # Taking words first leads deeper.
                todo += filter(None, (apply(state, move, words) for move in moves))
    assert {action for _, _, action in keys} == set(ACTIONS)
    rules = [Rule(0, *key) for key in keys]
    rules += [Rule(0, "S end", "", "close", frozenset({feature})) for feature in features]
    assert [(rule.text, faults) for rule in rules if (faults := check.faults(rule))] == []

"""The schemas as data: that they are well formed, and that revising them changes what is learned."""

from dataclasses import replace

import pytest

from workbench.core.parsifal.grammar.features import Reading
from workbench.core.parsifal.grammar.licences import Lookahead, clause, phrases, verb_phrase
from workbench.core.parsifal.grammar.nodes import Node
from workbench.core.parsifal.grammar.schemas import ENDOWMENTS, NEVER, Revisions, endowment


def test_there_are_at_most_fifteen_costs_and_the_short_list_has_none():
    assert len(endowment("careful").costs) <= 15
    assert not endowment("1981").costs
    assert len(endowment("1981").schemas) < len(endowment("careful").schemas) / 5


@pytest.mark.parametrize("name", ENDOWMENTS)
def test_every_step_names_a_real_action_and_real_features(name):
    given = endowment(name)
    for schema in given.schemas:
        assert schema.cost in ("", NEVER, *given.costs), schema.name
        for pattern in schema.patterns():
            module = {"S": clause, "VP": verb_phrase}.get(pattern.phrase, phrases)
            assert pattern.action in module.ATTACHMENTS | module.OTHER_ACTIONS, schema.name
            for tests, tested in (
                (pattern.node, Node),
                (pattern.first, Reading),
                (pattern.second, Lookahead),
            ):
                assert all(hasattr(tested, test.feature) for test in tests), schema.name


@pytest.fixture(scope="module")
def small(example):
    document = example("english")
    return replace(document, training=document.training[:400], tests=())


def test_a_schema_that_is_switched_off_is_never_learned(small, run):
    whole, revised = run(small), run(replace(small, revisions=Revisions(frozenset({"Passive"}))))
    assert whole.parser.parse("Mary was kissed.").accepted
    assert not revised.parser.parse("Mary was kissed.").accepted
    assert not any(rule.action == "trace NP" for rule in revised.grammar.rules)
    assert revised.parser.parse("John kissed Mary.").accepted


def test_a_price_changes_the_score_of_just_the_sentences_that_bear_it(trained):
    document, _, grammar, _ = trained("english")
    dear = replace(document, revisions=Revisions(prices=(("Auxiliary inversion", 1.3),)))
    before, after = (
        [each.analyst(grammar).analyse(text).score for text in ("Will John sleep?", "John will sleep.")]
        for each in (document, dear)
    )
    assert after[0] < before[0] - 1
    assert after[1] == before[1]


def test_the_1981_learner_is_not_moved_by_the_careful_learners_schemas(small, run):
    careful = endowment("careful")
    shared = {each.name for each in endowment("1981").schemas}
    revisions = Revisions(
        frozenset({each.name for each in careful.schemas} - shared),
        tuple((name, 9.0) for name in careful.costs),
    )
    plain, revised = (
        run(replace(small, revisions=each), learner="1981") for each in (Revisions(), revisions)
    )
    assert plain.grammar.rules == revised.grammar.rules != ()

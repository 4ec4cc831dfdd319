"""Finding constraints for a word list."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.core.ot.phonotactics.languages import harmony, learned, listed, sibilant_harmony
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.induction.pool import Pool
from workbench.core.ot.phonotactics import learners
from workbench.core.ot.phonotactics.fitting import Model
from workbench.core.ot.phonotactics.marking import marker_of
from workbench.core.ot.phonotactics.scoring import auc, spearman
from workbench.core.ot.phonotactics.search import Search, _tier_classes, gain
from workbench.core.phonology.likeness import likeness_of
from workbench.project.ot_edits import with_switched_off

HARMONY = listed(sibilant_harmony(1200))


def names(document):
    return [each.name for each in document.constraints]


def test_harmony_at_any_distance_is_found_with_its_tier():
    document = learned(HARMONY)
    for good, bad in [("sapakanisu", "sapakaniʃu"), ("ʃimulaʃa", "ʃimulasa")]:
        assert harmony(document, good) > harmony(document, bad) + 5
    assert harmony(document, "pata") > harmony(document, "ptaa") + 5
    local = learned(HARMONY, tiers=False)
    assert not any(" on " in each for each in names(local))
    assert harmony(local, "sapakanisu") == pytest.approx(harmony(local, "sapakaniʃu"), abs=1)


def test_harmony_is_found_across_neutral_vowels():
    chance = random.Random(0)
    sets = (chance.choice(["ieɑou", "ieæøy"]) for _ in range(800))
    words = [
        "".join(chance.choice("ptkls") + chance.choice(own) for _ in range(chance.randint(2, 5)))
        for own in sets
    ]
    document = learned(listed(words))
    assert harmony(document, "kɑtileso") > harmony(document, "kɑtilesø") + 5 < harmony(document, "kætilesø")


def test_every_class_and_tier_reads_back_as_it_was_meant():
    inventory = api.load("turkish-phonotactics").inventory
    shape = Pool(likeness_of(inventory), Operations()).runs(1, complements=True)
    for each in (*shape.menus[0].classes, *_tier_classes(inventory, inventory.vowels)):
        assert marker_of(f"*{each.written()}", inventory, ()).pattern.body.parts[0].segments == each.members


def test_nothing_is_found_in_random_strings():
    chance = random.Random(1)
    words = ["".join(chance.choices("ptkmnlsaiu", k=chance.randint(4, 8))) for _ in range(1500)]
    learning = api.learn(listed(words))
    assert learning.project.constraints == () and learning.report["converged"]


def test_a_run_is_the_same_whatever_the_seed_and_the_order_of_the_words():
    shuffled = replace(HARMONY, entries=tuple(random.Random(0).sample(HARMONY.entries, 1200)))
    assert list(HARMONY.learn()) == list(shuffled.with_settings(seed=5).learn())


def test_the_search_finds_the_best_of_the_whole_pool():
    """Here each constraint is read back from its text and counted by its own automaton."""
    document = listed({"ta": 40, "at": 9, "tat": 30, "da": 25, "dat": 20, "ata": 3})
    words, inventory = document.word_list, document.inventory
    model, pool, scores = Model(words, words.counts), Pool(likeness_of(inventory), Operations()), {}
    for length in (1, 2, 3):
        shape = pool.runs(length, complements=length == 2)
        for picks in product(*(range(len(each.classes)) for each in shape.menus)):
            proposal, alone = shape.proposal(picks), Model(words, words.counts)
            marker = marker_of(proposal.definition, inventory, ())
            alone.add(marker, alone.strings.with_constraint(marker), 0, 0, 1)
            price = (np.log(words.counts.sum()) / 2 + 3.5 * proposal.complexity) * (2 if length == 3 else 1)
            scores[proposal.definition] = gain(alone.sums(alone.weights).expected, alone.observed)[0] / price
    search = Search(words, words.counts, (), tiers=False)
    offers = [search.best(model.sums(model.weights), 0.01) for _ in range(5)]
    assert [each.score for each in offers] == pytest.approx(sorted(scores.values())[:-6:-1], abs=1e-3)
    assert [each.score for each in offers] == pytest.approx(
        [scores[each.definition] for each in offers], abs=1e-3
    )


def test_it_starts_from_the_users_constraints_and_does_not_find_one_that_is_switched_off():
    own = Constraint("Hiatus", pattern="*VV")
    first = learned(replace(HARMONY, constraints=(own,)).with_settings(learner="phonotactics"))
    assert first.constraints[0] == own and first.grammar.numbers[0] > 5 and "*VV" not in names(first)
    again = learned(with_switched_off(first, [unwanted := names(first)[1]]))
    assert names(again)[0] == "Hiatus" and unwanted not in names(again)


def test_a_run_says_when_a_limit_stopped_it(monkeypatch):
    report = api.learn(HARMONY, options={"most": 2}).report
    assert len(report["constraints"]) == 2 and not report["converged"]
    assert "the settings allow no more" in report["message"]
    for limit in ("_MOST_ARCS", "_MOST_ARCS_ON_TIERS", "_MOST_ARCS_FOR_A_NEW_TIER"):
        monkeypatch.setattr(learners, limit, 50)
    assert "too slow" in api.learn(HARMONY).report["message"]


def test_counts_weigh_as_repetitions_do_unless_they_are_not_heeded():
    counted, constraints = {"ta": 30, "at": 2, "tat": 1}, ["*#V", "*C#"]
    repeated = replace(
        listed((), constraints), entries=sum((listed([w]).entries * n for w, n in counted.items()), ())
    )
    assert learned(listed(counted, constraints)).grammar == learned(repeated).grammar
    assert (
        learned(listed(counted, constraints), counts=False).grammar
        == learned(listed(list(counted), constraints)).grammar
    )


def test_shares_are_taken_as_counts():
    assert (
        learned(listed({"ta": 0.98, "at": 0.02}, ["*#V"])).grammar
        == learned(listed({"ta": 49, "at": 1}, ["*#V"])).grammar
    )


def test_the_words_that_a_constraint_rules_out_are_one_change_from_the_list():
    document = learned(HARMONY)
    for place in range(len(document.constraints)):
        pairs = document.contrasts(place)
        assert pairs
        for word, ruled_out in pairs:
            assert word in document.word_list.attested and ruled_out not in document.word_list.attested
            assert sum(map(int.__ne__, word, ruled_out)) == 1
            assert np.diff(document.marks([word, ruled_out])[:, place]) > 0


@pytest.mark.parametrize(
    ("definition", "cause"),
    [("Max", "no inputs"), ("NoCoda", "syllables"), ("*[+nsal]", "did you mean nasal")],
)
def test_a_constraint_that_cannot_be_weighed_is_named(definition, cause):
    document = listed(["pata"], [definition])
    assert cause in document.faults()[0].message
    with pytest.raises(InputError, match=cause):
        api.learn(document)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 9)), min_size=3))
def test_the_measures_of_agreement_are_scipys(pairs):
    these, those = np.array(pairs, float).T
    assert auc(these, those) == pytest.approx(stats.mannwhitneyu(these, those).statistic / len(pairs) ** 2)
    wanted = stats.spearmanr(these, those).statistic if np.ptp(these) and np.ptp(those) else np.nan
    assert spearman(these, those) == pytest.approx(wanted, nan_ok=True)

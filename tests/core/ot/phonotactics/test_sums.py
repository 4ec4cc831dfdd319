"""The sums over all strings, against enumeration."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from tests.core.ot.phonotactics.languages import EXPRESSIONS, SEGMENTS, learned, listed, marks
from workbench.core.ot.phonotactics import sums
from workbench.core.ot.phonotactics.inventing import Order, _Paths, invented
from workbench.core.ot.phonotactics.sums import Strings, Sums

BY_LENGTH = np.array([0, 2, 0, 5, 3.5])
grammars = st.dictionaries(st.sampled_from(list(EXPRESSIONS)), st.floats(0, 6), max_size=6)


def strings_of(length):
    return ["".join(each) for each in product(SEGMENTS, repeat=length)]


def odds(grammar, words):
    return np.exp([-sum(weight * marks(each, word) for each, weight in grammar.items()) for word in words])


def expected_counts(grammar):
    """Say how often a list with BY_LENGTH is expected to have each string."""
    return {
        word: count * share
        for length, count in enumerate(BY_LENGTH)
        for own in [odds(grammar, strings_of(length))]
        for word, share in zip(strings_of(length), own / own.sum(), strict=True)
    }


def summed(grammar):
    document = listed(SEGMENTS, grammar)
    strings = Strings.of(document.inventory, document.markers)
    return document, Sums(strings, np.array(list(grammar.values())), BY_LENGTH)


@given(st.lists(st.text(SEGMENTS, min_size=1, max_size=9), min_size=1))
def test_marks_are_those_of_regular_expressions(words):
    document = listed(SEGMENTS, EXPRESSIONS)
    found = document.marks([document.inventory.read(each)[0] for each in words])
    assert found.tolist() == [[marks(each, word) for each in EXPRESSIONS] for word in words]


@given(grammars)
def test_totals_and_expected_marks_are_those_of_enumeration(grammar):
    found, counts = summed(grammar)[1], expected_counts(grammar)
    assert found.log_totals == pytest.approx(
        [np.log(odds(grammar, strings_of(each)).sum()) for each in range(5)]
    )
    wanted = [sum(count * marks(each, word) for word, count in counts.items()) for each in grammar]
    assert found.expected == pytest.approx(wanted)


@pytest.mark.parametrize("most_dense", [0, 1000])
@given(grammar=grammars, tier=st.sets(st.sampled_from(SEGMENTS), min_size=1))
def test_expected_runs_on_any_tier_are_those_of_enumeration(most_dense, grammar, tier):
    document, found = summed(grammar)
    places = sorted(document.inventory.spellings.index(each) for each in tier)
    symbols = [*(document.inventory.spellings[each] for each in places), "#"]
    wanted = Counter()
    for word, count in expected_counts(grammar).items():
        seen = f"#{''.join(each for each in word if each in tier)}#"
        for length, start in product((2, 3), range(len(seen))):
            wanted[seen[start : start + length], length] += count
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sums, "_MOST_DENSE_STATES", most_dense)
        _, *runs = found.runs(places, 3)
    for length, counts in zip((2, 3), runs, strict=True):
        every = [wanted["".join(each), length] for each in product(symbols, repeat=length)]
        assert counts.ravel() == pytest.approx(every)


@given(grammars.filter(len), st.data())
def test_dropping_a_constraint_leaves_the_sums_of_the_others(grammar, data):
    place = data.draw(st.integers(0, len(grammar) - 1))
    rest = {each: grammar[each] for each in grammar if each != list(grammar)[place]}
    strings, wanted = summed(grammar)[1].strings.without(place), summed(rest)[1]
    assert Sums(strings, wanted.weights, BY_LENGTH).expected == pytest.approx(wanted.expected)
    assert strings.states <= wanted.strings.states


def test_the_weights_are_those_that_a_general_optimiser_finds_by_enumeration():
    words = {"ta": 5, "tin": 3, "dana": 4, "it": 1, "tant": 1, "nita": 6, "ad": 1, "tati": 1, "tana": 2}
    table = {
        length: np.array([[marks(each, word) for each in EXPRESSIONS] for word in strings_of(length)])
        for length in (2, 3, 4)
    }

    def cost(weights):
        each = (
            count
            * (
                weights @ [marks(one, word) for one in EXPRESSIONS]
                + np.log(np.exp(-table[len(word)] @ weights).sum())
            )
            for word, count in words.items()
        )
        return sum(each) + weights @ weights / (2 * 3**2)

    best = minimize(cost, np.zeros(len(EXPRESSIONS)), bounds=[(0, None)] * len(EXPRESSIONS), tol=1e-12)
    assert learned(listed(words, EXPRESSIONS), sigma=3).grammar.numbers == pytest.approx(best.x, abs=2e-3)


def test_the_bigram_baseline_is_add_one_and_its_likelihood_is_given_the_lengths():
    document = listed({"ta": 2, "tid": 1, "n": 1})
    pairs = Counter(pair for word in ("#ta#", "#ta#", "#tid#", "#n#") for pair in pairwise(word))

    def chance(word):
        starting = Counter(first for first, _ in pairs.elements())
        return np.prod([(pairs[each] + 1) / (starting[each[0]] + 6) for each in pairwise(f"#{word}#")])

    assert document.bigrams.log_probabilities([document.inventory.read("dat")[0]]) == pytest.approx(
        np.log([chance("dat")])
    )
    shares = [chance(each) / sum(map(chance, strings_of(len(each)))) for each in ("ta", "ta", "tid", "n")]
    assert document.bigrams.log_likelihood(document.word_list, document.counts) == pytest.approx(
        np.log(shares).sum()
    )


def test_words_are_drawn_as_often_as_the_grammar_expects_them():
    grammar = {"*CC": 2, "*#V": 1, "*[+low][-low] on V": 3, "*[+voice,-son]#": 1}
    document, found = summed(grammar)
    drawn = _Paths.of(found.strings, found.weights).drawn(BY_LENGTH, 40_000, np.random.default_rng(0))
    counts = Counter(map(document.word_list.spelled, drawn))
    misses = [
        counts[word] / 40_000 - count / BY_LENGTH.sum() for word, count in expected_counts(grammar).items()
    ]
    assert np.abs(misses).max() < 0.004


@pytest.mark.parametrize("chosen", EXPRESSIONS)
def test_words_that_break_one_constraint_break_it_once_and_nothing_else_if_they_can(chosen):
    document, place = listed(SEGMENTS, EXPRESSIONS), list(EXPRESSIONS).index(chosen)
    found = invented(document.word_list, document.markers, np.ones(len(EXPRESSIONS)), Order(5, 4, place))
    words = list(map(document.word_list.spelled, found))
    pure = {
        word for word in strings_of(4) if all(marks(each, word) == (each == chosen) for each in EXPRESSIONS)
    }
    assert len(set(words)) == 5 and all(marks(chosen, word) == 1 for word in words)
    assert len(pure.intersection(words)) == min(5, len(pure))

"""A run, which presents the training sentences to a learner pass after pass, and tries the tests."""

import random
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from workbench.core.parsifal.grammar.frequencies import Frequencies
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import Scores, Step
from workbench.core.parsifal.parser.parsing import Parser

_PRESENTATIONS = 9000  # about how many sentences a run may present
_FEWEST_PASSES, _MOST_PASSES = 2, 40
_LARGE_CORPUS = 20_000  # sentences; a larger corpus is presented only once
# Tests and checkpoints are spaced so that they take a small share of a run's time and memory.
_TESTS_PER_TRIAL = 60
_TRIALS_PER_TEST_GAP = 4  # The gap before the next test is a quarter of the trials so far.
_SCORING_GROWTH = 3  # A score needs a search for each rejected sentence, so it is taken seldom.
_LEAST_CHECKPOINT_GAP = 500
_WORDS_PER_RULE = 4  # how many learned words count as one rule in the size of a checkpoint


def judgements(parser: Parser, tests: Sequence[Sentence]) -> bytes:
    """Mark each test sentence 1 if the parser accepts it exactly when it is grammatical, and otherwise 0."""
    return bytes([parser.parse(each).accepted == each.grammatical for each in tests])


def run(
    learner: Learner,
    training: Sequence[tuple[int, Sentence]],
    tests: Sequence[Sentence],
    scored: Callable[[Grammar], Scores] | None,
    seed: int,
    trials: int | None,
) -> Iterator[Step]:
    """Yield the steps of a run. The tests are tried often at first, then more rarely, and at the end."""
    next_test = next_score = next_checkpoint = 1
    results: bytes | None = None
    for step, last in _presentations(learner, training, seed, trials):
        if step.informative:
            results = None
        if tests and (step.trial >= next_test or last):
            results = results or judgements(learner.parser, tests)
            step = replace(step, held_out=results)
            least_gap = 1 + len(tests) // _TESTS_PER_TRIAL
            next_test = step.trial + max(least_gap, step.trial // _TRIALS_PER_TEST_GAP)
        if step.trial >= next_checkpoint or last:
            if last:
                learner.recount()
                step = replace(step, frequencies=learner.frequencies)
            grammar = learner.grammar()
            step = replace(step, checkpoint=replace(grammar, frequencies=Frequencies()))
            size = len(grammar.rules) + len(grammar.words) // _WORDS_PER_RULE
            next_checkpoint = step.trial + max(_LEAST_CHECKPOINT_GAP, size)
        if scored and (step.trial >= next_score or last):
            step = replace(step, scores=scored(learner.grammar()))
            next_score = step.trial * _SCORING_GROWTH
        yield step


def _most_passes(sentences: int) -> int:
    if sentences > _LARGE_CORPUS:
        return 1
    return max(_FEWEST_PASSES, min(_MOST_PASSES, _PRESENTATIONS // max(1, sentences)))


def _presentations(
    learner: Learner, training: Sequence[tuple[int, Sentence]], seed: int, trials: int | None
) -> Iterator[tuple[Step, bool]]:
    """Present pass after pass, and yield each step with whether it is the last.

    The run ends after `trials` sentences. If that is None, it ends after a pass that teaches nothing, or
    after the most passes allowed.
    """
    shuffler, order, trial = random.Random(seed), list(training), 0
    most = _most_passes(len(order)) * len(order)
    while order and trial != trials:
        if learner.options["order"] == "random":
            shuffler.shuffle(order)
        learner.undecided = changed = False
        for at, (index, sentence) in enumerate(order, 1):
            trial += 1
            step = learner.present(trial, index, sentence)
            changed |= step.informative or learner.undecided
            last = trial == trials or (trials is None and at == len(order) and (trial >= most or not changed))
            yield step, last
            if last:
                return

"""The table of learners, and the loop that presents sentences to one."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from workbench.core.document import LearnerInfo
from workbench.core.options import Option
from workbench.core.parsifal.grammar.rules import Parameter
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.berwick_1981 import GIVEN, Classic
from workbench.core.parsifal.learning.careful import Careful
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import Step
from workbench.core.parsifal.parser.parsing import Parser


@dataclass(frozen=True, kw_only=True)
class ParsifalLearner(LearnerInfo):
    make: type[Learner]
    given: tuple[Parameter, ...] = ()


_ORDER = Option(
    "order",
    "Order of sentences",
    "Each pass through the training sentences is shuffled by the seed, or follows the list.",
    "random",
    {"random": "Random", "listed": "As listed"},
)
_GUARDS = (
    Option(
        "triggers",
        "Wait for unambiguous triggers",
        "Set a word-order parameter only from a simple statement that has no rival analysis.",
        True,
    ),
    Option(
        "patience",
        "Patience",
        "How many sentences may wait for one parameter before it is guessed.",
        12,
        high=10_000,
    ),
    Option(
        "ban",
        "Ban recursive acquisition",
        "Learn a transformation only if an attachment that is already known can follow it.",
        True,
    ),
    Option(
        "entrenchment",
        "Entrenchment",
        "The lower this is, the sooner a rule that very few sentences need is set aside as noise. "
        "0 believes every sentence at once.",
        25,
        high=1_000_000,
    ),
    Option(
        "diagnostics",
        "Learn diagnostic rules",
        "When two actions have rules and the wrong one fires, add a rule that tells the cases apart.",
        True,
    ),
    Option(
        "nearest",
        "Use the nearest pattern",
        "When no pattern matches exactly, fire the rule whose key fits and whose pattern is nearest.",
        True,
    ),
    Option(
        "reach",
        "Reach",
        "How new and marked a derivation may be before it is too hard. A new rule costs up to 0.8.",
        4.0,
        high=50,
    ),
)

LEARNERS = {
    each.name: each
    for each in (
        ParsifalLearner(
            name="careful",
            title="Careful Lparsifal",
            summary="Finds a whole derivation before it learns, and waits when the evidence is thin.",
            options=(_ORDER, *_GUARDS),
            make=Careful,
        ),
        ParsifalLearner(
            name="1981",
            title="Lparsifal as in 1981",
            summary="Makes one rule at each impasse, from the first action that works, and never backs up.",
            options=(_ORDER,),
            make=Classic,
            given=(GIVEN,),
        ),
    )
}


def judgements(parser: Parser, tests: Sequence[Sentence]) -> bytes:
    """For each test sentence, 1 if the parser accepts it exactly when it is grammatical."""
    return bytes([parser.parse(each).accepted == each.grammatical for each in tests])


def run(
    learner: Learner,
    training: Sequence[tuple[int, Sentence]],
    tests: Sequence[Sentence],
    seed: int,
    trials: int | None,
) -> Iterator[Step]:
    """The steps of a run. The tests are tried often at first, then more rarely, and at the last step."""
    next_test = next_checkpoint = 1
    results: bytes | None = None
    for step, last in _presentations(learner, training, seed, trials):
        results = None if step.informative else results
        if tests and (step.trial >= next_test or last):
            results = results or judgements(learner.parser, tests)
            step = replace(step, held_out=results)
            next_test = step.trial + max(1 + len(tests) // 60, step.trial // 4)
        if step.trial >= next_checkpoint or last:
            grammar = learner.grammar()
            step = replace(step, checkpoint=grammar)
            next_checkpoint = step.trial + max(500, len(grammar.rules) + len(grammar.words) // 4)
        yield step


def _presentations(
    learner: Learner, training: Sequence[tuple[int, Sentence]], seed: int, trials: int | None
) -> Iterator[tuple[Step, bool]]:
    """Pass after pass, until one teaches nothing or enough sentences have been heard."""
    shuffler, order, trial = random.Random(seed), list(training), 0
    most = max(1 if len(order) > 20_000 else 2, min(40, 9000 // max(1, len(order)))) * len(order)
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

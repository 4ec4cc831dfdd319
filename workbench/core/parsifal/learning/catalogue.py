"""The table of learners, with their options."""

from dataclasses import dataclass

from workbench.core.document import LearnerInfo
from workbench.core.options import Option
from workbench.core.parsifal.grammar.rules import Parameter
from workbench.core.parsifal.learning.berwick_1981 import GIVEN, Berwick1981
from workbench.core.parsifal.learning.careful import Careful
from workbench.core.parsifal.learning.learner import Learner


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
        "guesses",
        "Guess at new words",
        "In parsing, guess the category of a word that the lexicon lacks, and do not reject the sentence.",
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
            make=Berwick1981,
            given=(GIVEN,),
        ),
    )
}

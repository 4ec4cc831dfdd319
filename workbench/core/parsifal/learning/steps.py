"""The record of a run: one small step for each sentence presented."""

from array import array
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from workbench.core.parsifal.grammar.frequencies import Frequencies
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import Features, Grammar, Parameter, Rule

PARSED, LEARNED, WAITED, TOO_HARD = OUTCOMES = ("parsed", "learned", "waited", "too hard")
# What can happen to a rule.
NEW = "new"
MERGED = "merged"
RERANKED = "reranked"
CONFIRMED = "confirmed"  # it was provisional, and is now in force
LAPSED = "lapsed"  # it was in force, and is now provisional
REMOVED = "removed"


class Change(Struct, frozen=True, gc=False):
    """What happened to one rule. `rule` is its new state, or its last if it was removed."""

    what: str
    rule: Rule
    at: int = -1  # the action of the derivation that caused it
    dropped: Features = frozenset()  # the features that a merge took out of its pattern


class Scores(Struct, frozen=True, gc=False):
    """Shares from 0 to 1, on a sample of the project's treebank and minimal pairs. None if it has none."""

    heads: float | None
    accepted: float | None
    pairs: float | None


class Step(Struct, frozen=True, kw_only=True, gc=False):
    """What came of presenting one sentence."""

    trial: int
    sentence: int  # its index in the training data
    outcome: str  # one of OUTCOMES
    note: str
    counts: tuple[int, ...]  # rules in force afterwards, in the order of rules.KINDS
    force: str = "."
    path: tuple[str, ...] = ()  # the keys of the derivation, unless the parser found it unaided
    used: bytes = b""  # the numbers of the rules that fired
    changes: tuple[Change, ...] = ()
    parameters: tuple[Parameter, ...] | None = None  # all of them, if any changed
    words: tuple[tuple[Entry, bool], ...] = ()  # entries added (True) or withdrawn, in order
    frequencies: Frequencies | None = None  # all of them, if they were counted again
    held_out: bytes | None = None  # at intervals: for each test sentence, 1 if it was judged rightly
    scores: Scores | None = None  # at longer intervals
    # Now and then the grammar, so that seeking is quick. Its frequencies are too large to be repeated.
    checkpoint: Grammar | None = None

    @property
    def informative(self) -> bool:
        """Whether the sentence changed the grammar."""
        return bool(self.changes or self.words) or self.parameters is not None


def grammar_after(initial: Grammar, steps: Sequence[Step], position: int) -> Grammar:
    """Rebuild the grammar after `position` steps, from the last checkpoint and the changes since."""
    position = begin = max(0, min(position, len(steps)))
    while begin > 0 and steps[begin - 1].checkpoint is None:
        begin -= 1
    base = (steps[begin - 1].checkpoint if begin else None) or initial
    counted_last = (steps[at].frequencies for at in reversed(range(position)))
    base = replace(
        base, frequencies=next((each for each in counted_last if each is not None), initial.frequencies)
    )
    if begin == position:
        return base
    rules = {rule.number: rule for rule in base.rules}
    words = dict.fromkeys(base.words)
    parameters = base.parameters
    recent = steps[begin:position]
    uses = Counter(array("I", b"".join([step.used for step in recent])))
    uses.update({rule.number: rule.uses for rule in base.rules})
    for step in recent:
        for change in step.changes:
            if change.what == REMOVED:
                del rules[change.rule.number]
            else:
                rules[change.rule.number] = change.rule
        for entry, added in step.words:
            words.pop(entry, None)
            if added:
                words[entry] = None
        parameters = parameters if step.parameters is None else step.parameters
    counted = tuple(replace(rule, uses=uses[number]) for number, rule in rules.items())
    return replace(base, rules=counted, parameters=parameters, words=tuple(words))

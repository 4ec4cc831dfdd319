"""Scoring a grammar against a treebank, and on minimal pairs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.core.parsifal.analysis.analyst import Analysis, Analyst
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, Token

_EQUAL = 1e-9  # Scores that differ by less are tied.


@dataclass
class Share:
    right: float = 0
    total: int = 0

    def add(self, right: float) -> None:
        self.right += right
        self.total += 1

    @property
    def value(self) -> float:
        return self.right / self.total if self.total else 0


def has_tree(sentence: Sentence) -> bool:
    return any(token.head >= 0 for token in sentence.tokens)


def scored_tokens(analysis: Analysis) -> list[tuple[int, Token, Token]]:
    """List the number, the gold token and the one found, for each word that is not punctuation."""
    pairs = enumerate(zip(analysis.sentence.tokens, analysis.dependencies, strict=True), 1)
    return [
        (number, gold, found) for number, (gold, found) in pairs if gold.head >= 0 and gold.upos != "PUNCT"
    ]


def without_subtype(relation: str) -> str:
    return relation.partition(":")[0]


@dataclass
class TreebankScore:
    """Running totals, so that a long treebank can be scored a little at a time."""

    heads: Share = field(default_factory=Share)  # the unlabelled attachment score
    labelled: Share = field(default_factory=Share)  # the head and the relation, without its subtype
    accepted: Share = field(default_factory=Share)  # of sentences
    # The share of right heads for each relation of the treebank.
    by_relation: dict[str, Share] = field(default_factory=lambda: defaultdict(Share))
    _next: Share = field(default_factory=Share)
    _previous: Share = field(default_factory=Share)

    def add(self, analysis: Analysis) -> None:
        self.accepted.add(analysis.accepted)
        scored = scored_tokens(analysis)
        numbers = [0, *(number for number, _, _ in scored), 0]
        for at, (_, gold, found) in enumerate(scored):
            right, relation = gold.head == found.head, without_subtype(gold.relation)
            self.heads.add(right)
            self.labelled.add(right and relation == without_subtype(found.relation))
            self.by_relation[relation].add(right)
            self._previous.add(gold.head == numbers[at])
            self._next.add(gold.head == numbers[at + 2])

    @property
    def baseline(self) -> float:
        """The share of right heads if every word depends on the next or, if better, on the one before."""
        return max(self._next.value, self._previous.value)


class PairResult(NamedTuple):
    pair: MinimalPair
    good: Analysis
    bad: Analysis

    @property
    def right(self) -> float:
        """This is 1 if the good sentence has the higher score, 0 if the bad one has, and a half for a tie."""
        margin = self.good.score - self.bad.score
        return 0.5 if abs(margin) < _EQUAL else float(margin > 0)


def whole_pairs(pairs: Iterable[MinimalPair]) -> list[MinimalPair]:
    """A pair that is still being typed is not scored."""
    return [each for each in pairs if each.good and each.bad]


def judged(analyst: Analyst, pair: MinimalPair) -> PairResult:
    return PairResult(pair, analyst.analyse(pair.good), analyst.analyse(pair.bad))


@dataclass
class PairScore:
    accuracy: Share = field(default_factory=Share)
    by_phenomenon: dict[str, Share] = field(default_factory=lambda: defaultdict(Share))

    def add(self, result: PairResult) -> None:
        self.accuracy.add(result.right)
        self.by_phenomenon[result.pair.phenomenon].add(result.right)


def score_treebank(analyst: Analyst, sentences: Iterable[Sentence]) -> TreebankScore:
    score = TreebankScore()
    for sentence in sentences:
        score.add(analyst.analyse(sentence))
    return score


def score_pairs(analyst: Analyst, pairs: Iterable[MinimalPair]) -> PairScore:
    score = PairScore()
    for pair in pairs:
        score.add(judged(analyst, pair))
    return score

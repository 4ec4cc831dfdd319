"""Learning the categories of new words from their neighbours, over all the sentences that they are in.

One sentence seldom settles a word's category, since the schemas offer some analysis for almost any. But a
word that follows “the” and comes before “is” keeps the company of the listed nouns.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES
from workbench.core.parsifal.learning.distribution import COMMA, Word

_ROUNDS = 2  # After the first, the new words also teach each other.
_SMOOTHING = 5  # how many uses' worth of weight a neighbour's kind keeps against the neighbour itself
_KINDS, _NEW_NEIGHBOUR = 16, 0.1  # about how many kinds there are, and the chance of each word of a kind
_MOST_USES = 6  # A word's uses are not independent, so no more than so many are added up.

Beliefs = dict[str, float]  # the probability of each category
_Context = tuple[str, str, str]  # a side, a neighbour's kind, and its spelling


def categories(
    sentences: Iterable[Sequence[Word]], is_new: Callable[[str], bool], by_ending: Callable[[str], Beliefs]
) -> dict[str, Beliefs]:
    """Estimate the category of each new word, by naive Bayes and expectation maximization."""
    uses: dict[Word, list[tuple[Word, Word]]] = defaultdict(list)
    for words in sentences:
        padded = [
            COMMA,
            *(Word(each.spelling, "" if is_new(each.spelling) else each.kind) for each in words),
            COMMA,
        ]
        for before, word, after in zip(padded, padded[1:], padded[2:], strict=False):
            if word.kind in OPEN_CLASSES or is_new(word.spelling):
                uses[word].append((before, after))
    priors = {word.spelling: by_ending(word.spelling) for word in uses if not word.kind}
    beliefs: dict[str, Beliefs] = {}
    for _ in range(_ROUNDS if priors else 0):
        contexts = {word: _contexts(pairs, beliefs or priors) for word, pairs in uses.items()}
        model = _Model()
        for word, seen in contexts.items():
            model.add(seen, {word.kind: 1} if word.kind else beliefs.get(word.spelling, {}))
        beliefs = {
            name: model.posterior(contexts[Word(name, "")], prior, beliefs.get(name, {}))
            for name, prior in priors.items()
        }
    return beliefs


def _contexts(pairs: Sequence[tuple[Word, Word]], beliefs: Mapping[str, Beliefs]) -> dict[_Context, float]:
    """Weigh a word's neighbours. A neighbour that is new itself counts as its likeliest category."""
    found: dict[_Context, float] = defaultdict(float)
    weight = min(1, _MOST_USES / len(pairs))
    for pair in pairs:
        kinds = []
        for side, word in zip("<>", pair, strict=True):
            belief = beliefs.get(word.spelling, {})
            kinds.append(kind := word.kind or max(belief, key=belief.__getitem__, default=""))
            found[side, kind, "" if kind in ("N", "V", "Adj") else word.spelling] += weight
        # Adjectives follow determiners, and they end sentences, but seldom both at once.
        found["both", " ".join(kinds), ""] += weight
    return found


class _Model:
    """How often each category has had each neighbour."""

    def __init__(self) -> None:
        self._counts: dict[str, dict[object, float]] = {
            category: defaultdict(float) for category in OPEN_CLASSES
        }

    def add(self, contexts: Mapping[_Context, float], belief: Beliefs, sign: int = 1) -> None:
        for category, share in belief.items():
            counts = self._counts[category]
            for context, weight in contexts.items():
                for key in (context[:1], context[:2], context):
                    counts[key] += sign * share * weight

    def posterior(self, contexts: Mapping[_Context, float], prior: Beliefs, counted: Beliefs) -> Beliefs:
        """Judge a word by the others. `counted` is what it added to the counts itself."""
        self.add(contexts, counted, -1)
        logs = {}
        for category, counts in self._counts.items():
            logs[category] = math.log(prior[category])
            for context, weight in contexts.items():
                side, kind, word = counts[context[:1]], counts[context[:2]], counts[context]
                chance = (kind + 1) / (side + _KINDS)
                if context[2]:
                    chance *= (word + _SMOOTHING * _NEW_NEIGHBOUR) / (kind + _SMOOTHING)
                logs[category] += weight * math.log(chance)
        self.add(contexts, counted)
        odds = {category: math.exp(each - max(logs.values())) for category, each in logs.items()}
        return {category: each / sum(odds.values()) for category, each in odds.items()}

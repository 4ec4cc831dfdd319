"""What Lparsifal is compared with on real corpora: rules on tags, and a bigram model."""

import math
from collections import Counter
from itertools import pairwise

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_PREDICATES = (("VERB",), ("ADJ", "NOUN", "PROPN"), ("PRON", "ADV", "NUM"))


def heads_are_last(sentences):
    """Tell whether most sentences end in a verb or an auxiliary."""
    endings = [[each.upos for each in sentence.tokens if each.upos != "PUNCT"][-1:] for sentence in sentences]
    return 2 * sum(each in (["VERB"], ["AUX"]) for each in endings) > len(endings)


def heads_by_rule(tags, head_last):
    """Attach each word to the nearest word that its universal tag usually depends on. Heads count from 1."""
    places = range(len(tags))

    def following(at, wanted):
        return next((each for each in places[at + 1 :] if tags[each] in wanted), None)

    def preceding(at, wanted):
        return next((each for each in reversed(places[:at]) if tags[each] in wanted), None)

    def end_of_compound(at):
        while at is not None and tags[at] != "PRON" and tags[at + 1 : at + 2] == ["NOUN"]:
            at += 1
        return at

    predicates = ([at for at in places if tags[at] in wanted] for wanted in _PREDICATES)
    found = next(filter(None, predicates), [0])
    root = found[0] if tags[found[0]] == "VERB" and not head_last else found[-1]

    def head_of(at):
        tag, after = tags[at], tags[at + 1 : at + 2]
        if head_last and tag in ("ADP", "AUX", "SCONJ", "PART"):
            return preceding(at, (*_NOMINAL, "VERB", "ADJ"))
        if tag == "ADJ" and not head_last and tags[max(0, at - 1)] == "NOUN" and after != ["NOUN"]:
            return at - 1
        if tag in ("DET", "ADP") or (tag in ("ADJ", "NUM", "NOUN") and after in (["NOUN"], ["ADJ"])):
            return end_of_compound(following(at, _NOMINAL))
        if tag == "ADV" and after in (["ADJ"], ["ADV"]):
            return at + 1
        if head_last or tag in ("AUX", "SCONJ", "CCONJ", "PART"):
            return following(at, ("VERB",))
        if tag == "PRON" and after in (["VERB"], ["AUX"]):
            return following(at, ("VERB",))
        return preceding(at, ("VERB",))

    heads = (head_of(at) for at in places)
    return [0 if at == root else 1 + (root if head is None else head) for at, head in enumerate(heads)]


class Bigrams:
    """A model of words and their neighbours, smoothed as Witten and Bell do."""

    def __init__(self, texts):
        self._pairs = Counter(pair for text in texts for pair in self._pairs_of(text))
        self._first, self._second, self._kinds = Counter(), Counter(), Counter()
        for (first, second), count in self._pairs.items():
            self._first[first] += count
            self._second[second] += count
            self._kinds[first] += 1
        self._total = self._second.total() + len(self._second) + 1

    @staticmethod
    def _pairs_of(text):
        return pairwise(["#", *text.lower().split()])

    def score(self, text):
        total = 0
        for first, second in self._pairs_of(text):
            alone, kinds = (self._second[second] + 1) / self._total, self._kinds[first] or 1
            total += math.log((self._pairs[first, second] + kinds * alone) / (self._first[first] + kinds))
        return total

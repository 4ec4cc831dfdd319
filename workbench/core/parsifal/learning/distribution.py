"""Learning the classes of adpositions and adverbs from the words beside them.

Tags seldom say that “of” goes with nouns, or that “very” modifies adjectives. Each shows in counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.core.parsifal.grammar.features import Reading

_FEWEST = 5  # uses, before anything is concluded of an adposition or an adverb
# An adposition, or a case, goes with nouns if it is this many times likelier beside a noun than a verb.
_ADNOMINAL, _ADNOMINAL_CASE = 4, 2
_DEGREE = 0.5  # the share of a degree word's uses that are before something that it could modify
_PLACE = 0.03  # the share of an adverb of place's uses that are as the object of an adposition
_WITHOUT_VERB = 0.15  # the share of a subject marker's uses that have a predicate other than a verb
EDGE = "edge"  # of the sentence, or a comma


class Word(NamedTuple):
    spelling: str
    kind: str  # as `kind_of` names it
    case: str = ""


COMMA = Word(",", EDGE)


def word_of(text: str, readings: Sequence[Reading]) -> Word:
    return Word(text.lower(), kind_of(readings), readings[0].case if len(readings) == 1 else "")


def kind_of(readings: Sequence[Reading]) -> str:
    """Name the category of a word, or give "" if it is unknown or ambiguous. Pronouns are set apart."""
    kinds = {"pro" if each.cls == "pro" else each.cat for each in readings}
    return kinds.pop() if len(kinds) == 1 else ""


class Neighbours:
    """What stands beside each adposition, adverb and case."""

    def __init__(self, sentences: Iterable[Sequence[Word]], postpositions: bool) -> None:
        self._postpositions = postpositions
        self._after: dict[Word, Counter[str]] = defaultdict(Counter)  # adverbs
        # For each adposition, and each case where heads come last: the word that its phrase could modify.
        self._hosts: dict[Word, Counter[str]] = defaultdict(Counter)
        self._openings: Counter[str] = Counter()  # how often each kind of word had room for such a phrase
        self._objects: Counter[Word] = Counter()  # how often an adverb was that of an adposition
        self._without_verb: Counter[Word] = Counter()
        for words in sentences:
            padded = [COMMA, *words, COMMA]
            for at, (before, word, after) in enumerate(zip(padded, words, padded[2:], strict=False)):
                host, modifier = (after, before) if postpositions else (before, after)
                if modifier.kind in ("P", EDGE) or (postpositions and modifier.case):
                    self._openings[word.kind] += 1
                if word.kind == "Adv":
                    self._after[word][after.kind] += 1
                    self._objects[word] += host.kind == "P"
                elif word.kind == "P":
                    self._hosts[word][host.kind] += 1
                    self._without_verb[word] += postpositions and _has_no_verb(words[at + 1 :])
                elif word.case and postpositions:
                    self._hosts[Word("", "", word.case)][host.kind] += 1

    def classes(self) -> Iterator[tuple[Word, str]]:
        """Yield each adposition and adverb that has been heard often enough, with its features."""
        for word, after in self._after.items():
            if after.total() >= _FEWEST:
                modified = after["Adj"] + after["Adv"] + (0 if self._postpositions else after["P"])
                if modified > _DEGREE * (after.total() + 1):
                    yield word, "deg"
                else:
                    yield word, "place" if self._objects[word] > _PLACE * after.total() + 1 else ""
        has_cases = any(not word.spelling for word in self._hosts)
        for word, hosts in self._hosts.items():
            if word.spelling and hosts.total() >= _FEWEST:
                # A noun or an adjective that is a predicate has a subject, and seldom anything else.
                marks_subjects = self._without_verb[word] > _WITHOUT_VERB * (hosts.total() + _FEWEST)
                yield (
                    word,
                    "of" if self._adnominal(hosts) else "nom" if marks_subjects and not has_cases else "",
                )

    def adnominal_cases(self) -> set[str]:
        """Find the cases that do the work of a postposition of the class “of”."""
        return {
            word.case
            for word, hosts in self._hosts.items()
            if not word.spelling and self._adnominal(hosts, _ADNOMINAL_CASE)
        }

    def _adnominal(self, hosts: Counter[str], odds: float = _ADNOMINAL) -> bool:
        """Compare how often it stands beside a noun with how often it stands where only a verb could take it.

        The idea is Hindle and Rooth's: the unambiguous cases say how to settle the ambiguous ones.
        """
        with_verb = (hosts["V"] + hosts["pro"] + hosts[EDGE] + 2) / (
            self._openings["V"] + self._openings["pro"] + 1
        )
        return hosts["N"] > odds * with_verb * self._openings["N"]


def _has_no_verb(words: Sequence[Word]) -> bool:
    """Tell whether the first word that could end a clause, whose head is last, is a noun or an adjective."""
    for word, following in pairwise(words):
        if word.kind == "V" or (word.kind in ("N", "Adj") and following.kind in ("Aux", "C")):
            return word.kind != "V"
    return bool(words) and words[-1].kind in ("N", "Adj")

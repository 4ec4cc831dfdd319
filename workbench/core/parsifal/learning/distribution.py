"""Learning the features of function words from the company that they keep.

Tags seldom say that “of” goes with nouns, that “very” modifies adjectives, or that “me” is no subject.
Each of these shows in counts, once a word has been heard often enough.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.analysis.pricing import K
from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Reading
from workbench.core.parsifal.grammar.lexicon import spelling
from workbench.core.parsifal.parser.trees import Tree

_FEWEST = 5  # uses, before anything is concluded of an adposition or an adverb
_FEWEST_FOR_FEATURE = 15  # before a word is denied a case or a number
_EXCEPTIONS = K(
    "EX", 0.025
)  # the share of uses that may go against that, as slips of the tongue or of the parser
_ADNOMINAL = K("AD", 4)  # how many times likelier beside a noun than beside any other phrase “of” must be
_SOMETIMES_DEGREE, _ALWAYS_DEGREE = (
    K("SD", 0.5),
    K("DD", 0.85),
)  # shares of uses before something that it could modify
_WITHOUT_VERB = 0.22  # the share of a subject marker's uses that have a predicate other than a verb
EDGE = "edge"  # of the sentence, or a comma
_PHRASE_EDGES = ("V", "pro", EDGE)  # A PP that stands beside one of these goes with a verb.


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
    """What stands before and after each adposition and adverb."""

    def __init__(self, sentences: Iterable[Sequence[Word]]) -> None:
        self._kinds: Counter[str] = Counter()
        self._before: dict[Word, Counter[str]] = defaultdict(Counter)
        self._after: dict[Word, Counter[str]] = defaultdict(Counter)
        self._after_case: dict[str, Counter[str]] = defaultdict(Counter)
        self._without_verb: Counter[Word] = Counter()
        for words in sentences:
            kinds = [EDGE, *(word.kind for word in words), EDGE]
            self._kinds.update(kinds[1:])
            for at, word in enumerate(words):
                if word.kind in ("P", "Adv"):
                    self._before[word][kinds[at]] += 1
                    self._after[word][kinds[at + 2]] += 1
                    self._without_verb[word] += _predicate_after(kinds, at + 1) not in ("V", "")
                elif word.case:
                    self._after_case[word.case][kinds[at + 2]] += 1

    def classes(self, postpositions: bool) -> Iterator[tuple[Word, str]]:
        """Yield each adposition and adverb that has been heard often enough, with its features."""
        for word, after in self._after.items():
            if after.total() < _FEWEST:
                continue
            if word.kind == "P":
                if self._adnominal(after if postpositions else self._before[word]):
                    yield word, "of"
                else:
                    # A noun or an adjective that is a predicate has a subject, and seldom anything else.
                    marks_subjects = self._without_verb[word] > _WITHOUT_VERB * (after.total() + _FEWEST)
                    yield word, "nom" if marks_subjects and postpositions and not self._after_case else ""
            else:
                share = (after["Adj"] + after["Adv"] + after["P"] * K("DP", 1) * (not postpositions)) / (
                    after.total() + 1
                )
                yield word, "deg" if share > _ALWAYS_DEGREE else ", deg" if share > _SOMETIMES_DEGREE else ""

    def adnominal_cases(self) -> set[str]:
        """Find the cases that do the work of a postposition of the class “of”."""
        return {case for case, after in self._after_case.items() if self._adnominal(after, ("V",))}

    def _adnominal(self, beside: Counter[str], others: Sequence[str] = _PHRASE_EDGES) -> bool:
        """Compare how often it stands beside a noun with how often it stands where only a verb could take it.

        The idea is Hindle and Rooth's: the unambiguous cases say how to settle the ambiguous ones.
        """
        with_verb = (sum(beside[kind] for kind in others) + 1) / (
            sum(self._kinds[kind] for kind in others) + 1
        )
        return beside["N"] > _ADNOMINAL * with_verb * self._kinds["N"]


def _predicate_after(kinds: Sequence[str], at: int) -> str:
    """Name the kind of the first word after a place that could end a clause whose head is last."""
    for kind, following in pairwise(kinds[at + 1 :]):
        if kind == "V" or (kind in ("N", "Adj") and following in ("Aux", "C")):
            return kind
    return kinds[-2] if kinds[-2] in ("N", "Adj") else ""


def uses_in(tree: Tree) -> Iterator[tuple[Word, str]]:
    """Yield the case and the agreement that each pronoun or determiner of a tree has had to have."""
    for phrase in tree.walk():
        daughters = {each.slot: each for each in reversed(phrase.children)}
        if phrase.label == "NP" and "det" in daughters and "N" in daughters:
            noun = daughters["N"].reading
            if noun and noun.number and not noun.cls:
                yield Word(spelling(daughters["det"].word), "Det"), noun.number
        elif phrase.label == "S" and "VP" in daughters and (pronoun := _pronoun(daughters.get("subj"))):
            verbs = (each.reading for each in daughters["VP"].children if each.slot in ("aux", "V", "V2"))
            if (verb := next(verbs, None)) and verb.form == "fin":
                yield pronoun, "nom"
                if verb.agr != ANY_AGREEMENT:
                    yield pronoun, "sg" if verb.agr == AGREEMENT["sg"] else "non3sg"
        elif phrase.label in ("VP", "PP") and (pronoun := _pronoun(daughters.get("obj"))):
            yield pronoun, "acc"


def _pronoun(phrase: Tree | None) -> Word | None:
    if phrase is None or len(phrase.children) != 1 or (reading := phrase.children[0].reading) is None:
        return None
    return Word(spelling(phrase.children[0].word), "pro") if reading.cls == "pro" and not reading.wh else None


def narrowed(reading: Reading, uses: Mapping[str, int]) -> Reading:
    """Give a reading the case and the agreement that nearly all of its uses have shown, if it has none."""

    def nearly_always(*names: str) -> str:
        total = sum(uses.get(name, 0) for name in names)
        enough = (name for name in names if uses.get(name, 0) >= (1 - _EXCEPTIONS) * total)
        return next(enough, "") if total >= _FEWEST_FOR_FEATURE else ""

    agreement = nearly_always("sg", "pl", "non3sg") if reading.agr == ANY_AGREEMENT else ""
    case = reading.case or nearly_always("nom", "acc")
    return replace(reading, case=case, agr=AGREEMENT.get(agreement, reading.agr))

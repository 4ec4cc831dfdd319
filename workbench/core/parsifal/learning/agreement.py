"""Learning the case and the agreement of function words from the analyses that they have been in.

Many corpora do not say that “me” is no subject, or that “these” needs a plural noun.
"""

import math
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Reading
from workbench.core.parsifal.grammar.lexicon import spelling
from workbench.core.parsifal.learning.distribution import Word
from workbench.core.parsifal.parser.trees import Tree

_FEWEST_FOR_FEATURE = 8  # uses
_EXCEPTIONS = 0.025  # the share of uses that may go against a feature, as slips of the tongue or the parser
_MISTAGGED = 0.08  # the same for agreement, which also rests on another word's tag
_BY_CHANCE = 0.001  # how unlikely a word's uses must be if it is like the others of its kind
_LEANING_BY_CHANCE = 0.2  # Nearly every determiner has a noun, so one that needs it can hardly stand out.


def uses_in(tree: Tree) -> Iterator[tuple[Word, str]]:
    """Yield the case and the agreement that each pronoun or determiner of a tree has had to have."""
    for phrase in tree.walk():
        daughters = {each.slot: each for each in reversed(phrase.children)}
        if phrase.label == "NP" and "det" in daughters:
            determiner = Word(spelling(daughters["det"].word), "Det")
            yield determiner, "clitic" if len(phrase.children) > 1 else "alone"
            if "N" in daughters and (noun := daughters["N"].reading) and noun.number and not noun.cls:
                yield determiner, noun.number
        elif phrase.label == "S" and "VP" in daughters and "subj" in daughters:
            verbs = (each for each in daughters["VP"].children if each.slot in ("aux", "V", "V2"))
            if (verb := next(verbs, None)) and verb.reading and verb.reading.form == "fin":
                yield from _subject_and_verb(daughters["subj"], verb.word, verb.reading)
        elif phrase.label in ("VP", "PP") and (pronoun := _pronoun(daughters.get("obj"))):
            yield pronoun, "acc"


def _subject_and_verb(subject: Tree, verb: str, reading: Reading) -> Iterator[tuple[Word, str]]:
    if pronoun := _pronoun(subject):
        yield pronoun, "nom"
        if reading.agr in (AGREEMENT["sg"], AGREEMENT["non3sg"]):
            yield pronoun, "sg" if reading.number else "non3sg"
        elif reading.cat == "Aux" and subject.reading and subject.reading.agr != ANY_AGREEMENT:
            yield Word(spelling(verb), "Aux"), "with sg" if subject.reading.number == "sg" else "with non3sg"
    elif reading.cat == "Aux" and subject.reading and subject.reading.number:
        # Nouns are all of the third person, so they show nothing of the first and second.
        yield Word(spelling(verb), "Aux"), "1sg sg" if subject.reading.number == "sg" else "non3sg"


def _pronoun(phrase: Tree | None) -> Word | None:
    if phrase is None or len(phrase.children) != 1 or (reading := phrase.children[0].reading) is None:
        return None
    return Word(spelling(phrase.children[0].word), "pro") if reading.cls == "pro" and not reading.wh else None


def narrowed(reading: Reading, uses: Mapping[str, int], usual: Mapping[str, int]) -> Reading:
    """Give a reading the features that nearly all of its uses have shown, where it has none.

    `usual` holds the uses of all the words of its kind. A word must differ from them by more than chance.
    """

    def nearly_always(exceptions: float, by_chance: float, *names: str) -> str:
        """Return the one of some rival features that the word nearly always has, or else ""."""
        total, overall = (sum(each.get(name, 0) for name in names) for each in (uses, usual))
        for name in names:
            if total >= _FEWEST_FOR_FEATURE and (count := uses.get(name, 0)) >= (1 - exceptions) * total:
                chance = (usual[name] + 1) / (overall + 2)
                log_likelihood = count * math.log(chance) + (total - count) * math.log(1 - chance)
                if log_likelihood + math.log(math.comb(total, count)) < math.log(by_chance):
                    return name
        return ""

    if reading.agr == ANY_AGREEMENT and (
        names := nearly_always(_MISTAGGED, _BY_CHANCE, "sg", "pl", "non3sg", "1sg sg")
    ):
        reading = replace(reading, agr=sum(AGREEMENT[name] for name in names.split()))
    # Pronouns are commoner than nouns, but only show that an auxiliary shuns the third person singular.
    if reading.agr == ANY_AGREEMENT and (
        nearly_always(_EXCEPTIONS, _BY_CHANCE, "with sg", "with non3sg") == "with non3sg"
    ):
        reading = replace(reading, agr=AGREEMENT["non3sg"])
    clitic = reading.clitic or nearly_always(_EXCEPTIONS, _LEANING_BY_CHANCE, "clitic", "alone") == "clitic"
    return replace(
        reading, clitic=clitic, case=reading.case or nearly_always(_EXCEPTIONS, _BY_CHANCE, "nom", "acc")
    )

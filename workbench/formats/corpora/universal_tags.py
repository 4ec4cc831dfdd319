"""Universal Dependencies tags and features, helped out by Penn tags, as categories and features."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from workbench.core.parsifal.grammar.features import CASES, spaced
from workbench.core.parsifal.grammar.sentences import force_of, plain
from workbench.formats.corpora.utterance import COMMA, Tagged


class Token(NamedTuple):
    word: str
    lemma: str
    upos: str
    xpos: str
    feats: Mapping[str, str]


_END = Token("", "", "PUNCT", "", {})
_AFTER_PHRASE = ("ADP", "AUX", "PUNCT")  # a determiner before one of these has no noun
_CATEGORIES = {
    **{"NOUN": "N", "PROPN": "N", "PRON": "N", "NUM": "N", "SYM": "N", "X": "N", "VERB": "V", "AUX": "Aux"},
    **{"DET": "Det", "ADJ": "Adj", "ADV": "Adv", "ADP": "P", "SCONJ": "C", "CCONJ": "Conj", "PART": "Prt"},
    "INTJ": "Intj",
}
_PENN_CATEGORIES = {"RP": "Prt", "POS": "Poss", "PRP$": "Det", "WP$": "Det", "WRB": "Adv", "MD": "Aux"}
_PENN_FORMS = {"VB": "bare", "VBP": "fin non3sg", "VBZ": "fin sg", "VBD": "fin", "MD": "fin", "VBG": "ing"}
_PENN_FORMS |= {"VBN": "en, pass"}
_NOUN_CLASSES = {"PROPN": "name", "PRON": "pro", "NUM": "num"}
# What Universal Dependencies leaves to the lemma in English.
_MODALS = ("will", "would", "can", "could", "shall", "should", "may", "might", "must")
_PARTICLES = {
    "not": ("Neg", ""),
    "n't": ("Neg", ""),
    "to": ("Aux", "to inf"),
    "'s": ("Poss", ""),
    "'": ("Poss", ""),
}


def converted(tokens: Iterable[Token]) -> tuple[list[Tagged], str]:
    """The words without any punctuation but commas, and the force that the punctuation shows."""
    words: list[Tagged] = []
    force = ""
    for token, following in pairwise((*tokens, _END)):
        word = plain(token.word)
        if token.upos == "PUNCT" or not (any(map(str.isalnum, word)) or token.xpos == "POS"):
            # The word before says whether a semicolon is Greek's question mark.
            if word == "," and words and words[-1] is not COMMA:
                words.append(COMMA)
            force = force_of((words[-1].word.rstrip(".") if words else "") + word) or force
        elif word.lower() == "n't" and words and words[-1].category == "Aux":
            # It inverts with the auxiliary, as an inflection would: Didn't he?
            words[-1] = words[-1]._replace(word=words[-1].word + word, features=_finite(words[-1].features))
        else:
            words.append(Tagged(word, *_tag(token._replace(word=word), following), token.lemma))
            force = ""
    return words, force


def _finite(features: str) -> str:
    return features.replace("bare", "fin non3sg")


def _tag(token: Token, following: Token) -> tuple[str, str]:
    feats, lemma = token.feats, (token.lemma or token.word).lower()
    category = _PENN_CATEGORIES.get(token.xpos) or _CATEGORIES.get(token.upos, "?")
    wh = (
        token.xpos in ("WP", "WP$", "WDT", "WRB") or feats.get("PronType", "") in ("Int", "Rel", "Int,Rel")
    ) and "wh"
    if category == "Adv" and (
        lemma in ("not", "n't") or (feats.get("Polarity") == "Neg" and not feats.get("PronType"))
    ):
        return _PARTICLES["not"]  # Treebanks differ in whether it is an adverb or a particle.
    if category == "Prt" and token.xpos != "RP":
        if token.xpos == "TO":
            return _PARTICLES["to"]
        if feats.get("Polarity") == "Neg":
            return _PARTICLES["not"]
        return (
            _PARTICLES.get(token.word.lower()) or _PARTICLES.get(lemma) or (("C", "q") if wh else ("Prt", ""))
        )
    if category == "N" and wh and lemma == "that":
        return "C", ""
    if category == "N" and feats.get("PronType") == "Rel" and not token.xpos.startswith("W"):
        return "C", "rel"  # it is no question word, as “who” also is
    if category == "N" and feats.get("Poss") == "Yes":
        category = "Det"
    elif token.upos == "DET" and category == "Det" and following.upos in _AFTER_PHRASE:
        return "N", spaced("pro" if wh else "class=quantity", wh)  # all of them, I don't have any
    if category == "V" and lemma == "be":  # it is tagged as a verb in “there is”
        category = "Aux"
    if category in ("V", "Aux"):
        # Commas part a word's readings. An auxiliary keeps only the first, so it is never passive.
        own = lemma if lemma in ("be", "have", "do") else f"class={lemma}" if lemma.isalpha() else ""
        cls = "" if category == "V" else "modal" if token.xpos == "MD" or lemma in _MODALS else own
        forms = _forms(token).split(", ")[: 1 if category == "Aux" else None]
        return category, ", ".join(spaced(cls, form) for form in forms)
    if category == "N":
        number = _agreement(feats) or {"NN": "sg", "NNP": "sg", "NNS": "pl", "NNPS": "pl"}.get(token.xpos, "")
        cls = "mass" if (token.upos, token.xpos) == ("PRON", "NN") else _NOUN_CLASSES.get(token.upos, "")
        return category, spaced(cls, number, _case(feats), wh, token.xpos == "EX" and "expletive")
    if category == "C":
        return category, ", q, sub"
    if category == "P" and feats.get("Case", "").lower() in ("nom", "erg", "abs"):  # It marks a subject.
        return category, _case(feats)
    return category, spaced(
        category in ("Det", "Adv") and wh, token.xpos == "PDT" and category == "Det" and "pre"
    )


def _case(feats: Mapping[str, str]) -> str:
    case = feats.get("Case", "").lower()
    return case if case in CASES else f"case={case}" if case.isalpha() else ""


def _agreement(feats: Mapping[str, str]) -> str:
    number = {"Sing": "sg", "Plur": "pl"}.get(feats.get("Number", ""), "")
    person = feats.get("Person", "")
    if person in ("1", "2", "3"):
        return f"{person}{number}" if number else f"{person}sg {person}pl"
    return number


def _forms(token: Token) -> str:
    feats = token.feats
    kind = feats.get("VerbForm") or ("Fin" if "Mood" in feats else "")
    if token.xpos in _PENN_FORMS:
        return _PENN_FORMS[token.xpos]
    if kind == "Fin":
        return "bare" if feats.get("Mood") == "Imp" else spaced("fin", _agreement(feats))
    if kind == "Ger" or (kind == "Part" and feats.get("Tense") == "Pres"):
        return "ing"
    return {"Inf": "bare", "Part": "en, pass"}.get(kind, "")

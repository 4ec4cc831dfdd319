"""CHAT's %mor tier, in the classic style of MOR or in the newer one, as Universal Dependencies tokens."""

import re
from collections.abc import Iterator, Sequence

from workbench.core.parsifal.grammar.sentences import plain
from workbench.formats.corpora.universal_tags import Token

# A compound, such as n|+n|ice+n|cream, has further tags within its stem.
_ITEM = re.compile(
    r"(?P<prefixes>(?:\w+#)*)(?P<tag>[\w:]+)\|(?P<stem>[^-&=^]+)(?P<codes>[^=^]*)(?:=[^^]*)?",
)
_NOT_OF_THE_LEMMA = re.compile(r"\+[\w:]+\||#")
_NOT_SPOKEN = re.compile(r"(?:cm|beg|end|bq2?|eq2?|punct)\||0|\W+$")  # 0 marks a word that was omitted.
_PAUSES = ",‡„"  # The last two set off a vocative or a tag question, as a comma does in writing.
_ENCLITIC = re.compile(r"(.+?)(n't|'(?:s|m|d|re|ve|ll)?|not|na|ta|me)", re.IGNORECASE)
_PROCLITIC = re.compile(r"(.+')(.+)")

_UNIVERSAL = "noun propn pron num verb aux det adj adv adp sconj cconj part intj sym x"
# A subcategory that is not listed, such as det:art, goes by its category.
_TAGS = {
    **{each: each.upper() for each in _UNIVERSAL.split()},
    **{"n": "NOUN", "n:prop": "PROPN", "pro": "PRON", "rel": "PRON", "det:num": "NUM", "qn": "DET"},
    **{"v": "VERB", "mod:aux": "VERB", "cop": "VERB", "v:aux": "AUX", "mod": "AUX"},
    **{"prep": "ADP", "ptl": "ADP", "post": "ADV", "co": "INTJ", "neg": "PART", "inf": "PART"},
    **{"comp": "SCONJ", "conj": "SCONJ", "conj:coo": "CCONJ", "coord": "CCONJ", "poss": "PART"},
}
# These classic tags say what the newer style says with a feature.
_IMPLIED = {
    **dict.fromkeys(("pro:sub", "pro:subj"), "Nom"),
    **dict.fromkeys(("pro:int", "pro:wh", "det:int", "det:wh", "adv:wh"), "Int"),
    **dict.fromkeys(("pro:rel", "rel"), "Rel"),
    **dict.fromkeys(("det:poss", "pro:poss:det"), "Poss"),
    **{"pro:obj": "Acc", "n:pt": "Plur", "neg": "Neg"},
}
_PENN_TAGS = {"poss": "POS", "ptl": "RP", "inf": "TO"}

_VALUES = {
    "VerbForm": "Fin Inf Part Ger",
    "Mood": "Ind Imp Sub Cnd",
    "Tense": "Pres Past Fut",
    "Number": "Sing Plur",
    "Case": "Nom Acc Dat Gen Erg Abs",
    "PronType": "Int Rel Int,Rel",
    "Polarity": "Neg",
}
_FEATURES = {value: {name: value} for name, values in _VALUES.items() for value in values.split()}
_FEATURES |= {value.upper(): feature for value, feature in _FEATURES.items()}
_FEATURES |= {
    **dict.fromkeys(("PRESP", "PROG", "PPRE"), _FEATURES["Part"] | _FEATURES["Pres"]),
    **dict.fromkeys(("PASTP", "PERF", "PP"), _FEATURES["Part"] | _FEATURES["Past"]),
    **dict.fromkeys(("PL", "pl"), _FEATURES["Plur"]),
    **dict.fromkeys(("SG", "sg"), _FEATURES["Sing"]),
    **{"IntRel": _FEATURES["Int,Rel"], "COND": _FEATURES["Cnd"], "Poss": {"Poss": "Yes"}},
    "ZERO": {"Tense": "Zero"},  # The past of such a verb is like its stem: put.
}
_FEATURES |= {
    code: {"Person": person, "Number": number}
    for person in "123"
    for letter, number in (("S", "Sing"), ("P", "Plur"))
    for code in (letter + person, person + letter, person + letter.lower())
}

# What MOR leaves to the lemma in English.
_PRONOUNS = {
    **dict.fromkeys(("i", "me", "myself"), _FEATURES["1S"]),
    **dict.fromkeys(("we", "us", "ourselves"), _FEATURES["1P"]),
    **dict.fromkeys(("he", "him", "himself", "she", "her", "herself", "it", "itself"), _FEATURES["3S"]),
    **dict.fromkeys(("they", "them", "themselves"), _FEATURES["3P"]),
    "you": {"Person": "2"},
}
_WH_WORDS = {"whose": "WP$"} | dict.fromkeys(("where", "when", "why", "how"), "WRB")
_PENN_PRONOUNS = {"there": "EX"} | dict.fromkeys(("who", "what", "which"), "WP")
_INDEFINITE = re.compile(r"(?:some|any|no|every)(?:thing|body|one)")
_COORDINATORS = ("and", "or", "but")
_PRIMARY = ("be", "have", "do", "get")  # Any other auxiliary is a modal.
_BEFORE_BARE_CLAUSES = ("let", "make", "help", "watch", "hear")
_NOMINAL = ("NOUN", "PROPN", "PRON")


class _Unfit(Exception):
    """A tier does not fit its words, or has a tag that says nothing of their syntax."""


def is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def tokens_of(spoken: Sequence[str], tier: str, english: bool) -> list[Token]:
    """Pair an utterance's words and punctuation with its tier. A tier that cannot be used gives nothing."""
    try:
        tokens = list(_aligned(spoken, tier, english))
    except _Unfit:
        return []
    if english:
        for place, token in enumerate(tokens):
            tokens[place] = _in_english(token, tokens[:place], tokens[place + 1 :])
    return tokens


def _aligned(spoken: Sequence[str], tier: str, english: bool) -> Iterator[Token]:
    """Punctuation is not counted, since tiers differ in whether they tag it."""
    groups = (each for each in tier.split() if not _NOT_SPOKEN.match(each))
    for word in spoken:
        if is_word(word):
            tags = [tag for item in re.split(r"[~$]", next(groups, "")) for tag in _read_item(item)]
            pieces = _pieces(plain(word), len(tags), english)
            yield from (tag._replace(word=piece) for tag, piece in zip(tags, pieces, strict=True))
        elif word and word in _PAUSES:
            yield Token(",", ",", "PUNCT", ",", {})
    if any(groups):
        raise _Unfit


def _pieces(word: str, count: int, english: bool) -> list[str]:
    """Cut a clitic group where Universal Dependencies does: it 's, ca n't, gon na, l' eau."""
    if count == 1:
        return [word]
    if not (cut := (english and _ENCLITIC.fullmatch(word)) or _PROCLITIC.fullmatch(word)):
        raise _Unfit
    return [*_pieces(cut[1], count - 1, english), cut[2]]


def _read_item(item: str) -> Iterator[Token]:
    """Give an item's token, which has no word yet. A possessive suffix is a second one."""
    if not (found := _ITEM.fullmatch(item)):
        raise _Unfit
    tag, lemma = found["tag"], _NOT_OF_THE_LEMMA.sub("", found["prefixes"] + found["stem"])
    codes = [*re.split(r"[-&]", found["codes"]), _IMPLIED.get(tag, "")]
    feats = {name: value for code in codes for name, value in _FEATURES.get(code, {}).items()}
    if not (upos := _TAGS.get(tag) or _TAGS.get(tag.partition(":")[0])):
        raise _Unfit
    if tag == "part" and "VerbForm" in feats:  # It is a participle in one style, and a particle in the other.
        upos = "VERB"
    if upos in ("VERB", "AUX") and feats.keys() & {"Tense", "Person", "Mood"}:
        feats.setdefault("VerbForm", "Fin")
    if upos == "ADJ" and "POSS" in codes:  # MOR derives an adjective from the owner.
        upos = "PROPN" if lemma[:1].isupper() else "NOUN"
    yield Token("", lemma, upos, _PENN_TAGS.get(tag, ""), feats)
    if "POSS" in codes and upos in _NOMINAL:
        yield Token("", "'s", "PART", "POS", {})


def _in_english(token: Token, before: Sequence[Token], after: Sequence[Token]) -> Token:
    """Add the Penn tag and the features that an English treebank would have."""
    lemma, upos = token.lemma.lower(), token.upos
    if upos in ("VERB", "AUX"):
        return token._replace(xpos=_verb_tag(token, before))
    if upos in ("NOUN", "PROPN"):  # The newer style gives an object a case, which would stick to the noun.
        return token._replace(xpos="NN" + "P" * (upos == "PROPN") + "S" * _is_plural(token), feats={})
    if upos == "PART" and token.word.lower() in ("'s", "'"):
        return token._replace(xpos="POS")
    if upos == "SCONJ" and lemma in _COORDINATORS:
        return token._replace(upos="CCONJ")
    if upos in ("PRON", "DET", "ADV", "SCONJ") and lemma in _WH_WORDS:
        return token._replace(xpos=_WH_WORDS[lemma])
    if upos in ("PRON", "DET") and lemma in ("what", "which") and after and after[0].upos == "NOUN":
        return token._replace(upos="DET", xpos="WDT")
    return _english_pronoun(token) if upos == "PRON" else token


def _english_pronoun(token: Token) -> Token:
    """The newer style gives a person and a number even to “what”, so only those of the word are trusted."""
    lemma = token.lemma.lower()
    if token.feats.get("Case") == "Gen" or "Poss" in token.feats:
        return token._replace(xpos="PRP$")
    feats = {name: value for name, value in token.feats.items() if name not in ("Person", "Number")}
    if agreement := _PRONOUNS.get(token.word.lower()) or _PRONOUNS.get(lemma):
        return token._replace(xpos="PRP", feats=feats | agreement)
    return token._replace(
        xpos="NN" if _INDEFINITE.fullmatch(lemma) else _PENN_PRONOUNS.get(lemma, ""), feats=feats
    )


def _is_plural(token: Token) -> bool:
    return token.feats.get("Number") == "Plur"


def _verb_tag(verb: Token, before: Sequence[Token]) -> str:
    form, tense = verb.feats.get("VerbForm"), verb.feats.get("Tense")
    if verb.upos == "AUX" and verb.lemma not in _PRIMARY:
        return "MD"
    if form in ("Part", "Ger"):
        return "VBN" if tense == "Past" else "VBG"
    if form == "Inf" or verb.feats.get("Mood") == "Imp" or (not form and verb.word.lower() == "be"):
        return "VB"
    if (not form or tense == "Zero") and _is_bare(verb, before):
        return "VB"
    if tense in ("Past", "Zero"):
        return "VBD"
    return "VBZ" if verb.feats.get("Person") == "3" and not _is_plural(verb) else "VBP"


def _is_bare(verb: Token, before: Sequence[Token]) -> bool:
    """Classic MOR tags “go” alike in “they go” and “they can go”, so the words before it must decide."""
    nouns: list[Token] = []
    for token in reversed(before):
        if token.xpos in ("MD", "TO") or (token.upos, token.lemma) == ("AUX", "do"):
            return True
        if token.upos in ("VERB", "AUX"):
            if token.lemma in _BEFORE_BARE_CLAUSES:
                return True
            break
        if token.upos in ("SCONJ", "PUNCT") or (token.upos == "CCONJ" and nouns):
            break
        if token.upos in _NOMINAL:
            nouns.append(token)
    # An auxiliary may come before its subject, and a verb that has none is a command.
    return verb.upos != "AUX" and not any(_may_be_subject(each, verb) for each in nouns)


def _may_be_subject(noun: Token, verb: Token) -> bool:
    if noun.feats.get("Case") == "Acc":
        return False
    singular = noun.xpos in ("NN", "NNP") or (noun.feats.get("Person") == "3" and not _is_plural(noun))
    return not singular or verb.feats.get("Tense") == "Zero"

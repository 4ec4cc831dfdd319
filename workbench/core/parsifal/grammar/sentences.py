"""Sentences as people type them."""

import re
import unicodedata
from collections.abc import Container, Sequence

from msgspec import Struct

LONGEST = 250  # the most words that a sentence may have
FORCES = {".": "statement", "?": "question", "!": "command"}

STARS = "*∗＊⁎✱✳﹡⋆"  # A PDF seldom gives back the one that was typed.
# What linguists put before a sentence that is bad, doubtful, odd, or good for some speakers only.
JUDGEMENT = re.compile(rf"\s*(?:[{STARS}?？#%]\s*|\([{STARS}?]+\)\s*)+")

# The Greek question mark is not here, since Unicode makes it a semicolon.
QUESTION_MARKS, FULL_STOPS = "？؟⸮፧‽⁇﹖", "。｡．।॥۔։።…"
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ´", "'")
    | dict.fromkeys(QUESTION_MARKS, "?")
    | dict.fromkeys(FULL_STOPS, ".")
    | dict.fromkeys("،，؛、", ",")
    | dict.fromkeys("「」『』", '"')
    | dict.fromkeys(STARS, "*")
    | {"！": "!"}
)
_GREEK = re.compile(r"[α-ωά-ώ]{2}")
_PUNCTUATION = ".?!,;:\"“”„«»(){}<>—–-¿¡*、'`/"
_BREAKS = re.compile(r"[\s,;—–、]+|--+")


class Token(Struct, frozen=True, gc=False):
    """A word or a mark of punctuation as Universal Dependencies has it."""

    form: str
    upos: str = ""
    head: int = -1  # counting from 1, with 0 for the root and -1 if it is not known
    relation: str = ""


class Sentence(Struct, frozen=True, gc=False):
    """A training or test sentence. A `*`, `?` or the like in front of `text` marks it as not good.

    `label` names its construction. `tags` come from a tagged corpus: one `category;features;lemma`
    for each word, with `|` between them. `tokens` come from a treebank, and a learner is never given them.
    """

    text: str
    label: str = ""
    tags: str = ""
    tokens: tuple[Token, ...] = ()

    @property
    def grammatical(self) -> bool:
        # In a tagged sentence, a sign such as # is a word.
        return not (self.text.lstrip().startswith("*") if self.tags else JUDGEMENT.match(self.text))


class MinimalPair(Struct, frozen=True, gc=False):
    """A grammatical sentence, and one that differs from it only in what makes it ungrammatical."""

    good: str
    bad: str
    phenomenon: str = ""


def plain(text: str) -> str:
    """Compose accents, and turn the punctuation of other scripts into ASCII."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))


def force_of(text: str) -> str:
    """Return the final punctuation, which stands in for intonation, or "" if there is none."""
    text = plain(text)
    ending = text[len(text.rstrip(_PUNCTUATION + " \t\r\n")) :]
    if ";" in ending and _GREEK.search(text):
        return "?"
    return next((mark for mark in "?!." if mark in ending), "")


def split_words(text: str, known: Container[str]) -> list[str]:
    """Split a sentence into words, without punctuation. A listed clitic, such as 's, is a word."""
    words = []
    for chunk in _BREAKS.split(plain(text)):
        if chunk.lower() in known:
            words.append(chunk)
        elif (quoted := chunk.strip(_PUNCTUATION.replace("'", ""))).lower() in known:
            words.append(quoted)
        elif quoted.endswith("s'") and quoted[0] != "'" and "'" in known:
            words += [quoted[:-1], "'"]
        elif word := chunk.strip(_PUNCTUATION):
            words += _without_clitics(word, known) if "'" in word else [word]
    return words


def _without_clitics(word: str, known: Container[str]) -> list[str]:
    """Split off a listed clitic at the end, such as 's or n't, or at the beginning, such as l'."""
    if word.lower() not in known:
        last, first = word.rfind("'"), word.find("'") + 1
        for cut in (last, last - 1):
            if cut > 0 and word[cut:].lower() in known:
                return [word[:cut], word[cut:]]
        if first < len(word) and word[:first].lower() in known:
            return [word[:first], word[first:]]
    return [word]


def tagged_words(sentence: Sentence) -> list[tuple[str, list[str]]]:
    """Pair each word with its category, features and lemma. Tags that do not fit the text give nothing."""
    tags = [tag.split(";") for tag in sentence.tags.split("|")]
    words = [word for word in plain(sentence.text).lstrip("* ").split() if word != ","]
    if words and words[-1] in FORCES:
        words.pop()
    fits = len(words) == len(tags) and all(len(tag) == 3 for tag in tags)
    return list(zip(words, tags, strict=True)) if fits else []


def between_words(text: str, words: Sequence[str]) -> list[str]:
    """Return the punctuation before each word of a sentence, and then that after the last."""
    text, end, found = plain(text), 0, []
    for word in words:
        begin = max(end, text.find(word, end))
        found.append("".join(text[end:begin].split()))
        end = begin + len(word)
    return [*found, "".join(text[end:].split())]


def commas_before(text: str, words: Sequence[str]) -> list[int]:
    """List the places of the words that a comma parts from an earlier one."""
    if text.isascii() and "," not in text:
        return []
    return [at for at, marks in enumerate(between_words(text, words)[:-1]) if at and "," in marks]

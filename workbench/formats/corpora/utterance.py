"""What the corpus readers share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.tables.grid import Grid

BROKEN_OFF, UNINTELLIGIBLE = "broken off", "partly unintelligible"
_START, _LONGEST_LINE = 20_000, 300  # characters that are looked at to tell whether a text is a table
_HEADER_ROWS = 10  # among which a table's headings must be
_UNINTELLIGIBLE = re.compile(r"(?<![^\W_])(?:xxx?|yyy?|www)(?![^\W_])")


class Tagged(NamedTuple):
    word: str
    category: str
    features: str = ""
    lemma: str = ""


COMMA = Tagged(",", "")  # It stands in the text of a tagged sentence, and has no tag.


class Utterance(NamedTuple):
    sentence: Sentence
    speaker: str = ""  # a role, such as Mother
    code: str = ""  # CHAT's other name for a speaker, such as MOT
    flaw: str = ""  # why it is no whole sentence, and so nothing to learn from

    def is_by(self, name: str) -> bool:
        return name.lower() in (self.speaker.lower(), self.code.lower())


def speech_flaw(transcribed: str) -> str:
    """CHILDES writes xxx for what could not be made out. A comment in square brackets may mention it."""
    return UNINTELLIGIBLE if _UNINTELLIGIBLE.search(re.sub(r"\[[^]]*\]", "", transcribed)) else ""


def top_rows(text: str) -> list[list[str]]:
    """The first rows of a text, supposing that it is a table."""
    return Grid.of_text("\n".join(line[:_LONGEST_LINE] for line in text[:_START].split("\n"))).top


def heading_key(cell: str) -> str:
    return "_".join(cell.lower().split())


def header_row(text: str, *names: str) -> int | None:
    """The row, if any, that has all these headings."""
    rows = enumerate(top_rows(text)[:_HEADER_ROWS])
    return next((at for at, row in rows if set(names) <= set(map(heading_key, row))), None)


def tagged_sentence(words: Sequence[Tagged], force: str) -> Sentence:
    text = " ".join([*("_".join(each.word.split()) for each in words), force]).strip().lstrip("* ")
    tags = (f"{each.category};{each.features};{_lemma(each)}" for each in words if each is not COMMA)
    return Sentence(text, tags="|".join(tags))


def _lemma(word: Tagged) -> str:
    """Only verbs need one, to share their frames."""
    lemma = word.lemma.lower()
    return lemma if word.category == "V" and lemma.isalpha() and lemma != word.word.lower() else ""

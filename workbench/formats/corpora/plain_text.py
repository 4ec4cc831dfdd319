"""Plain text: a sentence to a line or several, perhaps numbered and judged as in a paper."""

import re
from collections.abc import Iterator

from workbench.core.parsifal.grammar.sentences import (
    FULL_STOPS,
    JUDGEMENT,
    QUESTION_MARKS,
    STARS,
    Sentence,
    force_of,
)
from workbench.formats.corpora.utterance import Utterance
from workbench.formats.tables.grid import TOP, Grid, tidy

NAME = "plain text"

_CAPITAL = "A-ZÀ-ÞΆ-ΩА-Я"
# A full stop after a short capitalized word is taken for an abbreviation's, as in Mr. Smith.
_BOUNDARY = re.compile(
    rf"""(?:(?<=[^\s{STARS}?][.?!])|(?<=\w\ [.?!])|(?<=\w\?[?!]))
        (?<!\b[A-Z]\.)(?<!\b[A-Z][rst]\.)(?<!\bMrs\.)(?<!\.\.)\s+(?=["“¿¡{STARS}?]*[{_CAPITAL}])
      | (?<=[α-ωά-ώ];)\s+(?=[Ά-Ω])
      | (?<=[^\s{STARS}{QUESTION_MARKS}][{QUESTION_MARKS}{FULL_STOPS.replace("…", "")}！])\s*(?=\w)""",
    re.VERBOSE,
)
_NUMBER = r"(?:\d+(?:[.-]\d+)*\.?[a-z]?|[a-z]|[ivx]+)['′’]*"
_NUMBERING = re.compile(
    rf"\s*(?:(?:\({_NUMBER}\.?\)|\[\d+\]|{_NUMBER}[.)](?![\d.a-z])|\d+[a-z]?(?=\t)|[a-zA-Z]\.?(?=\t)|[•·])\s*)+"
)
_NUMBER_CELL = re.compile(rf'"?\(?{_NUMBER}[.)]?"?[,;](?! )|"\(?{_NUMBER}[.)]?"\t')
_QUOTED = re.compile(r'^"([^"]*)"')
_APPROVAL = re.compile(r"^(?:[✓✔√]|(?:OK|ok)(?=[A-Z\t]))\s*")
_OPTIONAL = re.compile(rf"\S.*(?:[{STARS}?]\(|[({{/][{STARS}?])\S")
_COMMENTS = ("#", "```")
_LABEL = 40  # characters; a longer second column is an annotation of some other kind


def read(text: str) -> Iterator[Utterance]:
    """Lines that begin with # are comments. A label for the construction may follow a tab."""
    lines = [line for line in _lines(text) if not line.lstrip().startswith(_COMMENTS)]
    titles, under_example = _titles(lines), False
    for number, line in enumerate(lines):
        sentences, label = _parts(line)
        numbered = bool(_NUMBERING.match(line))
        # In a paper, the gloss and the translation of an example are set in beneath it.
        if under_example and line[0].isspace() and not numbered and not JUDGEMENT.match(line):
            yield Utterance(Sentence(sentences), flaw="set in beneath an example, as a gloss is")
            continue
        under_example = numbered
        if number in titles:
            yield Utterance(Sentence(sentences), flaw="taken for a title")
            continue
        for each in _BOUNDARY.split(sentences):
            yield judged(each, label if len(label) <= _LABEL else "")


def unstarred(text: str) -> str:
    return text[found.end() :] if (found := JUDGEMENT.match(text)) else text.lstrip()


def _lines(text: str) -> list[str]:
    """A spreadsheet saves a column of sentences in quotation marks, after their numbers and a separator."""
    lines = [line for line in tidy(text).splitlines() if line.strip()]
    if 2 * sum(bool(_NUMBER_CELL.match(line)) for line in lines[:TOP]) > len(lines[:TOP]):
        return Grid.of_text(text).lines
    return [_QUOTED.sub(r"\1", line) if line[0] == '"' else line for line in lines]


def _titles(lines: list[str]) -> set[int]:
    """Among examples that are numbered or punctuated, the headings that are neither."""
    numbered = [bool(_NUMBERING.match(line)) for line in lines[:TOP]]
    if 2 * sum(numbered) > len(numbered):
        return {
            at for at, line in enumerate(lines) if not (_NUMBERING.match(line) or force_of(sentence_in(line)))
        }
    ended = [bool(force_of(sentence_in(line))) for line in lines[:TOP]]
    first = ended.index(True) if any(ended) else 0
    return set(range(first)) if all(ended[first:]) and len(ended) > 2 * first else set()


def sentence_in(line: str) -> str:
    """What a line says, without its number or its label."""
    return _parts(line)[0]


def _parts(line: str) -> tuple[str, str]:
    if line.lstrip().startswith(_COMMENTS):
        return "", ""
    rest = line[found.end() :] if (found := _NUMBERING.match(line)) else line.strip()
    mark = found[0] if (found := JUDGEMENT.match(rest)) else ""  # which may have a tab to itself
    sentences, label, *_ = (*rest[len(mark) :].split("\t"), "")
    return mark.strip() + sentences.strip(), label.strip()


def judged(text: str, label: str = "") -> Utterance:
    """Any judgement that has a star in it becomes a plain one."""
    text = _APPROVAL.sub("", text)
    mark = found[0] if (found := JUDGEMENT.match(text)) else ""
    words = text[len(mark) :]
    if set(mark).intersection(STARS) and "(" not in mark:
        mark = "*"
    flaw = "with a star inside, which stands for two sentences" if _OPTIONAL.match(words) else ""
    return Utterance(Sentence(mark + words, label), flaw=flaw)

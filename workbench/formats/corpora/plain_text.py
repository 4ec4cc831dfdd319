"""Plain text: a sentence to a line or several, perhaps numbered and judged as in a paper."""

import re
from collections.abc import Iterator

from workbench.core.parsifal.sentences import FULL_STOPS, JUDGEMENT, QUESTION_MARKS, STARS, Sentence
from workbench.formats.corpora.utterance import Utterance
from workbench.formats.tables.grid import tidy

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
    rf"\s*(?:(?:\({_NUMBER}\.?\)|\[\d+\]|{_NUMBER}[.)](?![\d.a-z])|\d+[a-z]?(?=\t)|[a-z](?=\t)|[•·])\s*)+"
)
_APPROVAL = re.compile(r"^(?:[✓✔√]|(?:OK|ok)(?=[A-Z\t]))\s*")
_OPTIONAL = re.compile(rf"\S.*(?:[{STARS}?]\(|[({{/][{STARS}?])\S")
_LABEL = 40  # characters; a longer second column is an annotation of some other kind


def read(text: str) -> Iterator[Utterance]:
    """Lines that begin with # are comments. A label for the construction may follow a tab."""
    numbered = False
    for line in tidy(text).splitlines():
        sentences, label = _parts(line)
        # In a paper, the gloss and the translation of an example are set in beneath it.
        if (
            numbered
            and sentences
            and line[0].isspace()
            and not _NUMBERING.match(line)
            and not JUDGEMENT.match(line)
        ):
            yield Utterance(Sentence(sentences), flaw="set in beneath an example, as a gloss is")
            continue
        numbered = bool(_NUMBERING.match(line))
        for each in _BOUNDARY.split(sentences):
            yield judged(each, label if len(label) <= _LABEL else "")


def sentence_in(line: str) -> str:
    """What a line says, without its number or its label."""
    return _parts(line)[0]


def _parts(line: str) -> tuple[str, str]:
    if line.lstrip().startswith("#"):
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

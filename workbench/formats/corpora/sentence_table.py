"""A table with a column of sentences, such as a spreadsheet of examples or an export from childes-db."""

from collections.abc import Iterator

from workbench.core.parsifal.grammar.sentences import force_of
from workbench.formats.corpora.plain_text import judged
from workbench.formats.corpora.utterance import BROKEN_OFF, Utterance, header_row, heading_key, speech_flaw
from workbench.formats.tables.grid import Grid

NAME = "a table"

_HEADINGS = (
    ("sentence",),
    ("sentences",),
    ("utterance",),
    ("gloss", "speaker_code"),
    ("gloss", "speaker_role"),
)
_JUDGEMENTS = ("judgement", "judgment", "grammatical", "grammaticality", "acceptable", "acceptability")
_BAD = {"0", "no", "n", "false", "bad", "ungrammatical", "unacceptable"}
# childes-db gives an utterance's type in place of its final punctuation.
_ENDINGS = {"declarative": ".", "question": "?", "question exclamation": "?", "imperative_emphatic": "!"}
_BREAKS = ("trail off", "interruption", "broken", "quotation next line")


def _header(text: str) -> tuple[int, str] | None:
    """The row of headings, and the heading of the sentences."""
    found = ((header_row(text, *names), names[0]) for names in _HEADINGS)
    return next(((row, name) for row, name in found if row is not None), None)


def recognizes(text: str) -> bool:
    return _header(text) is not None


def read(text: str) -> Iterator[Utterance]:
    grid, (header, heading) = Grid.of_text(text), _header(text) or (0, "")
    names = list(map(heading_key, grid.cells(header)))
    for at in range(header + 1, len(grid)):
        # Under a lone heading, a comma is the sentence's own.
        cells = grid.cells(at) if len(names) > 1 else [f"{grid.separator} ".join(grid.cells(at))]
        row = dict(zip(names, cells, strict=False))
        words, kind = row.get(heading, ""), row.get("type", "").lower()
        mark = next(filter(None, map(row.get, _JUDGEMENTS)), "")
        if any(map(str.isalnum, mark)):  # The judgement is a word or a number, and not a sign such as ?.
            mark = "*" if mark.lower() in _BAD else ""
        ending = "" if force_of(words) else _ENDINGS.get(kind, "")
        utterance = judged(mark + words + ending, row.get("label") or row.get("construction", ""))
        flaw = (
            utterance.flaw
            or speech_flaw(words)
            or (BROKEN_OFF if any(each in kind for each in _BREAKS) else "")
        )
        code = row.get("speaker_code", "")
        yield Utterance(utterance.sentence, row.get("speaker_role") or row.get("speaker", code), code, flaw)

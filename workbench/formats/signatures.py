"""The evidence that a text or a table is of one kind and not another."""

import re
from statistics import median
from typing import NamedTuple

from workbench.formats.cells import is_numeric
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.roles import FORMS, Role, RowRole
from workbench.formats.tables.signs import written_input

_START = 20_000  # characters in which a format must show itself
_HEAD = 2000  # the same, for a format that is known by its header
_PROJECT = re.compile(r"^format[ \t]*=[ \t]*\d", re.MULTILINE)
_PRAAT = re.compile(
    r'^[ \t]*(?:File type\s*=\s*)?"ooTextFile|^\s*\d+ (?:constraints|pairs)\b.*\n[^"\n]*"[^"\n]*"',
    re.MULTILINE,
)
# The first word of a sentence has ten fields, among which a universal tag or its blank is the fourth.
_CONLL_U = re.compile(
    r"^# global\.columns *=|^1\t(?:[^\t\n]*\t){2}(?:[A-Z]{1,6}|_)(?:\t[^\t\n]+){6}$", re.MULTILINE
)
_CONLL_X = re.compile(
    r"^1\t(?:[^\t\n]+\t){5}\d+\t[^\t\n]*[a-zA-Z][^\t\n]*\t[^\t\n]+\t[^\t\n]+$", re.MULTILINE
)
_CHAT = re.compile(r"\A\s*@(?:UTF8|Begin)|^\*[A-Z]{3}:\t", re.MULTILINE)
_UCLA = re.compile(r"\Aprojection\tconstraint\b|\]\*?\s+\(tier=[^()]+\)", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"\w \w+[.?]$")
_STARS = re.compile(r"[*∗]+!?[*∗]*")
_CORPUS_WORDS = re.compile(r"(?i)sentence|utterance|speaker|category|\b(?:DEC|Q|IMP)\b")
_MARKUP = re.compile(r"\\[a-zA-Z]{2}|</\w+>")
_HEADER_ROWS = 10  # among which a table's headings must be
_IDLE_IN_HEADING = re.compile(r"sentences?|[\W_]")  # as in BLiMP's sentence_good
_PAIR_HEADINGS = (
    ("good", "grammatical", "acceptable"),
    ("bad", "ungrammatical", "unacceptable"),
    ("phenomenon", "phenomena", "linguistics term", "paradigm", "construction", "label", "uid"),
)
_FEW_MARKS = 50  # More than this in a cell are hardly a constraint's.
_LONGEST_SEGMENT = 2  # letters, as in CH or tʃ


def is_project(text: str) -> bool:
    return bool(_PROJECT.search(text[:_HEAD]))


def is_praat(text: str) -> bool:
    """Its header lines may have been left off, as the Hidden Structure Suite allows."""
    return bool(_PRAAT.search(text[:_HEAD]))


def is_ucla_grammar(text: str) -> bool:
    return bool(_UCLA.search(text[:_HEAD].lstrip()))


def shows_features(grid: Grid) -> bool:
    """Whether a table has nothing but + - and 0 beside its segments."""
    values = {cell for cells in grid.top[1:] for cell in cells[1:]}
    return "+" in values and values <= {"+", "-", "−", "–", "0", ""}


def corpus_format(text: str, suffix: str) -> str:
    """The name of the format, for those that are nothing but corpora."""
    start = text[:_START]
    if suffix == ".cha" or _CHAT.search(start):
        return "CHAT"
    if suffix in (".conllu", ".conllup", ".conll") or _CONLL_U.search(start) or _CONLL_X.search(start):
        return "CoNLL-U"
    return ""


def shows_tableaux(layout: Layout) -> bool:
    """Whether a table has named columns of marks beside its forms."""
    marks = layout.having(Role.CONSTRAINT)
    if not layout.header.rows or not marks or any(_ENDS_SENTENCE.search(each.heading) for each in marks):
        return False
    if surely_tableaux(layout):
        return True
    few = all(each.counts and each.values.max(initial=0) <= _FEW_MARKS for each in marks)
    return few and any(each.filled for each in marks) and bool(layout.first(*FORMS))


def surely_tableaux(layout: Layout) -> bool:
    """Whether a table has something that a list of words with figures beside them would lack.

    That is stars or Ws and Ls, a column of winners, a heading for the forms, or inputs with rival candidates.
    """
    marks, inputs = layout.having(Role.CONSTRAINT), layout.first(Role.INPUT)
    lead = layout.header.headings[: marks[0].place]
    cells = {cell for each in marks for cell in each.filled}
    if any(is_numeric(cell) and re.search(r"[*∗WL]", cell) for cell in cells) or layout.having(Role.WINNER):
        return True
    if layout.header.named or any(map(written_input, lead)) or layout.rows_of(RowRole.INPUT, RowRole.WEIGHTS):
        return True
    numbers = not cells or any(map(is_numeric, cells))
    competing = inputs is not None and len(set(inputs.filled)) < len(inputs.cells)
    return numbers and (
        competing or (len(lead) > 1 and not any(lead[1:])) or len(layout.rows_of(RowRole.NAMES)) > 1
    )


def is_mostly_marks(grid: Grid) -> bool:
    """A table whose header is lost, or whose cells have only spaces between them."""
    rows = [" ".join(cells).split() for cells in grid.top]
    marked = sum(
        sum(is_numeric(word) and not word[0].isalpha() for word in words[1:]) >= max(2, len(words) / 3)
        for words in rows
    )
    starred = sum(len(words) > 1 and bool(_STARS.fullmatch(words[-1])) for words in rows)
    return 2 * max(marked, starred) >= len(rows)


def has_sentence_column(text: str) -> bool:
    """Whether a table holds sentences or a lexicon. Most do not, and need no reader of those loaded."""
    if not _CORPUS_WORDS.search(text[:_START]):
        return False
    from workbench.formats.corpora import is_table_of_sentences

    return is_table_of_sentences(text)


class PairColumns(NamedTuple):
    header: int  # its row
    good: int
    bad: int
    phenomenon: int | None


def pair_columns(grid: Grid) -> PairColumns | None:
    """Find the columns of minimal pairs. Constraints with such names would have marks under them."""
    for row, cells in enumerate(grid.top[:_HEADER_ROWS]):
        names = [" ".join(_IDLE_IN_HEADING.sub(" ", cell.casefold()).split()) for cell in cells]
        good, bad, phenomenon = (
            next((names.index(each) for each in headings if each in names), None)
            for headings in _PAIR_HEADINGS
        )
        if good is not None and bad is not None:
            under = [
                cell for line in grid.top[row + 1 :] for cell in line[good : good + 1] + line[bad : bad + 1]
            ]
            worded = not grid.top[row + 1 :] or any(cell and not is_numeric(cell) for cell in under)
            return PairColumns(row, good, bad, phenomenon) if worded else None
    return None


def shows_sentences(grid: Grid, text: str) -> bool:
    """Most lines are punctuated as sentences, or are several words long and not spelled out in segments."""
    from workbench.core.parsifal.grammar.sentences import force_of
    from workbench.formats.corpora.plain_text import sentence_in

    lines = [line for line in map(sentence_in, text[:_START].splitlines()) if line][: len(grid.top)]
    lengths = [len(word) for line in lines for word in line.split()]
    worded = bool(lengths) and median(lengths) > _LONGEST_SEGMENT and not is_mostly_marks(grid)

    def is_sentence(line: str) -> bool:
        words = line.split()
        if _MARKUP.search(line):
            return False
        if force_of(line):
            return len(words) > 1 or not re.search(r"\.\S|\d", line)
        return worded and len(words) > 1 and not is_numeric(words[-1]) and not re.search(r"\S,\S|\s\s", line)

    return 2 * sum(map(is_sentence, lines)) > len(lines) or (
        worded and sum(map(bool, map(force_of, lines))) * 2 >= len(lines)
    )

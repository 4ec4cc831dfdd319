"""Tables of paradigms: a row for each stem, and a column for each inflection."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import combinations
from statistics import mean

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators import WORDS
from workbench.core.ot.paradigms.table import Morpheme, Paradigm, Paradigms
from workbench.core.wording import counted, itemised, quoted
from workbench.formats.cells import is_numeric
from workbench.formats.choices import Choices, Doubt
from workbench.formats.data import no_such_language
from workbench.formats.limits import within
from workbench.formats.results import Imported
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.roles import Role, named_role

MOST_CELLS, MOST_INFLECTIONS = 100_000, 200
_GLOSSES = ("gloss", "glosses", "meaning", "translation", "english", "lexeme")
_BLANKS = ("-", "–", "—", "--", "?", "??", "n/a", "N/A", "NA")
_ALIKE = 0.5  # the share of a form that the other forms of its stem are expected to have too
_COMPARED = 6  # how many columns are compared for that
_FOR_A_COLUMN = ("label", "ignore", "language", "output")


def _is_gloss(heading: str) -> bool:
    return heading.casefold().strip(" :.") in _GLOSSES


def _likeness(cells: Sequence[str]) -> float:
    """Say what share of the shorter of two cells is in the other, for a row's more alike pairs."""
    pairs = combinations(filter(None, cells[:_COMPARED]), 2)
    shares = sorted(
        SequenceMatcher(None, *each).find_longest_match().size / min(map(len, each)) for each in pairs
    )
    return mean(shares[len(shares) // 2 :]) if shares else 0


def _are_headings(cells: Sequence[str]) -> bool:
    return not cells[0] or any(map(_is_gloss, cells)) or cells[-1][-1].isdigit() or _likeness(cells) < _ALIKE


def _header(grid: Grid) -> int:
    """A title may stand above it."""
    return next((row for row, cells in enumerate(grid.top) if len(cells) > 1), 0)


def _could_be(grid: Grid) -> bool:
    heading, *body = grid.top[_header(grid) :]
    roles = {named_role(each) for each in heading} - {None, Role.LABEL, Role.LANGUAGE, Role.REMARK}
    glosses = {place for place, each in enumerate(heading) if _is_gloss(each)}
    cells = [
        cell
        for row in body
        for place, cell in enumerate(row)
        if place not in glosses and cell not in ("", *_BLANKS)
    ]
    wordy = [
        each for each in cells if any(map(str.isalpha, each)) and not is_numeric(each) and each not in "WLe"
    ]
    return len(heading) > 1 and not roles and 3 * len(wordy) > 2 * len(cells)


def is_glossed(grid: Grid) -> bool:
    """Say whether it has a column of glosses, and no sign of being any other kind of table."""
    return any(map(_is_gloss, grid.top[_header(grid)])) and _could_be(grid)


def looks_like_paradigms(grid: Grid) -> bool:
    """With no glosses, the forms in a row are alike. Two columns need headings, or they are pairs."""
    rows = [each for each in grid.top[1:] if sum(map(bool, each)) > 1]
    if not rows or not _could_be(grid) or mean(map(_likeness, rows)) < _ALIKE:
        return False
    return len(grid.top[0]) > 2 or _are_headings(grid.top[0])


@dataclass(frozen=True)
class ParadigmData:
    languages: dict[str, Paradigms]  # The one of a table that names none has an empty name.
    notes: Sequence[str] = ()

    def chosen(self, language: str) -> "ParadigmData":
        if language in self.languages:
            return replace(self, languages={language: self.languages[language]})
        if language or len(self.languages) > 1:
            raise no_such_language(list(filter(None, self.languages)), language)
        return self

    def alone(self, language: str = "") -> Imported:
        return self.chosen(language).onto(OtDocument.generated(WORDS))

    def onto(self, document: OtDocument) -> Imported:
        """Morphemes that keep their names keep their underlying forms."""
        if document.system != WORDS:
            raise InputError(
                "these are paradigms, which suit a project that starts from words; open them on their own"
            )
        (table,) = self.languages.values()
        forms = sum(bool(text) for _, text in table.cells())
        empty = len(table.rows) * len(table.affixes) - forms
        read = (
            f"Read paradigms: {counted(len(table.rows), 'stem')} by {counted(len(table.affixes), 'column')}"
        )
        read += f", with {counted(empty, 'empty cell')} to predict." if empty else "."
        table = table.knowing(document.paradigms) if document.paradigms else table
        return Imported(replace(document, paradigms=table, position=0), (read, *self.notes))


def _roles(grid: Grid, heading: list[str], choices: Choices) -> list[str]:
    known = {Role.LANGUAGE: "language", Role.REMARK: "ignore"}
    roles = [
        "label" if _is_gloss(each) else known.get(named_role(each) or Role.OUTPUT, "output")
        for each in heading
    ]
    if not heading[0]:
        roles[0] = "label"
    for key, role in choices.columns:
        names = [
            (each.casefold(), str(grid.margin + place + 1), grid.letter(place).casefold())
            for place, each in enumerate(heading)
        ]
        if (
            column := next((place for place, own in enumerate(names) if key.casefold() in own), None)
        ) is None:
            raise InputError(
                f"there is no column {quoted(key)}; the columns are {itemised(map(quoted, heading))}"
            )
        if role not in _FOR_A_COLUMN:
            raise InputError(
                f"a column of paradigms cannot be {quoted(role)}; choose from {', '.join(_FOR_A_COLUMN)}"
            )
        roles[column] = role
    return roles


def _short_rows(grid: Grid, text: str, header: int) -> list[str]:
    """A row that lacks a separator may lack it in the middle, which would shift its forms."""
    lines = text.split("\n")
    if not grid.separator or '"' in text or len(lines) < grid.numbers[-1]:
        return []
    width = len(grid.top[header])
    counts = {
        row: lines[grid.numbers[row] - 1].count(grid.separator) + 1 - grid.margin
        for row in range(header, len(grid))
    }
    if not (short := [row for row, count in counts.items() if count < width <= counts[header]]):
        return []
    row, filled = short[0], len(grid.cells(short[0]))
    more = f" The same goes for {counted(len(short) - 1, 'more row')}." if short[1:] else ""
    place = grid.place(row, filled, grid.top[header][filled])
    return [
        Doubt(
            f"The table is ragged: there is no cell at {place}, "
            f"so the row’s last cells were taken to be empty.{more}"
        )
    ]


def read_paradigms(grid: Grid, text: str, choices: Choices) -> ParadigmData:
    header = _header(grid)
    heading, notes = grid.top[header], grid.titles(header)
    if not _are_headings(heading):
        heading, header = [f"form {each + 1}" for each in range(max(map(len, grid.top)))], header - 1
        notes.append(Doubt("The first row looks like forms, so the table was taken to have no headings."))
    roles, body = _roles(grid, heading, choices), grid.below(header)
    columns = [place for place, role in enumerate(roles) if role == "output"]
    within(len(columns), MOST_INFLECTIONS, "columns of forms")
    within(len(columns) * len(body), MOST_CELLS, "cells")
    languages: dict[str, list[Paradigm]] = {}
    language = ""
    for line in body.padded(len(heading)):
        cells = [each.strip() for each in line.split("\t")]
        gloss, named = (cells[roles.index(role)] if role in roles else "" for role in ("label", "language"))
        forms = tuple("" if cells[each] in _BLANKS else cells[each] for each in columns)
        languages.setdefault(language := named or language, []).append(Paradigm(Morpheme(gloss), forms))
    if not any(any(row.cells) for rows in languages.values() for row in rows):
        raise InputError(
            "a table of paradigms needs a row of headings, and beneath it a row of forms for each stem"
        )
    numbers = sum(is_numeric(row[each]) for row in body.top for each in columns if each < len(row))
    if 2 * numbers > len(body.top):
        raise InputError("its cells are numbers, and those of paradigms are forms")
    affixes = tuple(Morpheme(heading[each]) for each in columns)
    notes += _short_rows(grid, text, max(0, header))
    return ParadigmData({name: Paradigms(affixes, tuple(rows)) for name, rows in languages.items()}, notes)

"""The sentence patterns of the CoLAG domain: a number, a force and a pattern."""

from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.features import spaced
from workbench.formats.corpora.utterance import Tagged, Utterance, tagged_sentence, top_rows
from workbench.formats.tables.grid import Grid

NAME = "CoLAG patterns"

_FORCES = {"DEC": ".", "Q": "?", "IMP": "!"}
_SYMBOLS = {
    **{"S": ("N", "name nom"), "O1": ("N", "name acc"), "O2": ("N", "name dat"), "O3": ("N", "name obl")},
    **{"Verb": ("V", ""), "Aux": ("Aux", ""), "P": ("P", ""), "Adv": ("Adv", ""), "ka": ("C", "q")},
    **{"Not": ("Neg", ""), "Never": ("Neg", "class=never")},
}


def _force_column(row: list[str]) -> int | None:
    return next((at for at, cell in enumerate(row[:-1][:2]) if cell.upper() in _FORCES), None)


def recognizes(text: str) -> bool:
    rows = top_rows(text)
    return 2 * sum(_force_column(row) is not None for row in rows) > len(rows)


def read(text: str) -> Iterator[Utterance]:
    """Where a file holds several languages, the number of each serves as its speaker."""
    grid = Grid.of_text(text)
    first = next(at for at, row in enumerate(grid.top) if _force_column(row) is not None)
    for at in range(first, len(grid)):
        row = grid.cells(at)
        column = _force_column(row)
        symbols = [] if column is None else row[column + 1].split()
        if column is None or any(each.partition("[")[0] not in _SYMBOLS for each in symbols):
            known = ", ".join(_SYMBOLS)
            raise InputError(
                f"line {grid.numbers[at]}: expected DEC, Q or IMP, and then symbols from {known}"
            )
        sentence = tagged_sentence([_word(each) for each in symbols], _FORCES[row[column].upper()])
        yield Utterance(sentence, row[0] if column else "")


def _word(symbol: str) -> Tagged:
    category, features = _SYMBOLS[symbol.partition("[")[0]]
    return Tagged(
        symbol, category, spaced(features, "[+WH]" in symbol and "wh", "[+WA]" in symbol and "topic")
    )

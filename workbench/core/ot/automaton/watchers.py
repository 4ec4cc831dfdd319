"""The automaton of one constraint, which follows its pattern as the edits go by."""

from collections.abc import Iterator, Sequence
from functools import cache

from workbench.core.ot.automaton.edits import Symbol
from workbench.core.ot.automaton.legality import opens_syllable
from workbench.core.ot.automaton.tables import Automaton
from workbench.core.phonology.patterns import BREAK, EDGE, Boundary, Letter, Pattern, Progress, Role, Sight

_State = tuple[Progress, Role]  # The role of the latest sound tells whether a syllable break comes next.
_Seen = tuple[Sight, Role, bool]  # what the pattern makes of a symbol, its role, and whether it ends the word
# All that matters of a role is whether a break may follow it.
_REMEMBERED: dict[Role, Role] = {"onset": "", "nucleus": "nucleus", "coda": "nucleus"}


def watcher(pattern: Pattern, constraint: int, symbols: Sequence[Symbol]) -> Automaton:
    start: _State = Progress(), ""
    sight = cache(pattern.sight)
    edge, syllable_break = pattern.sight(EDGE), pattern.sight(BREAK)

    def seen(symbol: Symbol) -> _Seen:
        if letter := symbol.letter(constraint):
            return sight(letter), symbol.role if pattern.sees_breaks else "", False
        return edge if symbol.action in ("begin", "end") else Sight(False), "", symbol.action == "end"

    def read(state: _State, symbol: _Seen) -> tuple[_State, int]:
        (progress, previous), (own, role, ends), marks = state, symbol, 0
        for each in (syllable_break, own) if opens_syllable(previous, role) else (own,):
            progress, completed = pattern.read(progress, each)
            marks += len(completed)
        return start if ends else (progress, _REMEMBERED.get(role, previous)), marks

    return Automaton.explored(start, list(map(seen, symbols)), read)


def marked_stretches(pattern: Pattern, constraint: int, symbols: Sequence[Symbol]) -> list[tuple[int, int]]:
    """Give the first and the last of a candidate's symbols that each of the pattern's marks falls on."""
    places, shown = zip(*_shown(constraint, symbols), strict=True)
    return [
        (places[first], places[last] - (shown[last] == BREAK and last > first))
        for first, last in pattern.spans(shown)
    ]


def _shown(constraint: int, symbols: Sequence[Symbol]) -> Iterator[tuple[int, Letter | Boundary]]:
    previous: Role = ""
    for place, symbol in enumerate(symbols):
        if opens_syllable(previous, symbol.role):
            yield place, BREAK
        previous = symbol.role or previous
        if letter := symbol.letter(constraint):
            yield place, letter
        elif symbol.action in ("begin", "end"):
            yield place, EDGE

"""Deterministic automata that give marks, held as arrays, and their product."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError

MOST_STATES, MOST_STATES_OF_ONE = 50_000, 300

DEAD, START = 0, 1  # No candidate goes on from the dead state.

Table = NDArray[np.int32]  # a row for each state, and a column for each symbol
State = TypeVar("State", bound=Hashable)
Symbol = TypeVar("Symbol", bound=Hashable)


class TooManyStates(InputError):
    """The automaton would pass its stated size."""

    constraint = 0  # the place of the one at fault


class Automaton(NamedTuple):
    targets: Table
    marks: Table

    @classmethod
    def explored(
        cls,
        start: State,
        symbols: Sequence[Symbol],
        read: Callable[[State, Symbol], tuple[State | None, int]],
    ) -> "Automaton":
        """Build the states that can be reached. `read` gives the next state, if any, and the marks."""
        columns = {symbol: column for column, symbol in enumerate(dict.fromkeys(symbols))}
        numbers: dict[State | None, int] = {None: DEAD, start: START}
        states, rows = [start], [[(DEAD, 0)] * len(columns)]
        for state in states:
            rows.append([])
            for symbol in columns:
                target, marks = read(state, symbol)
                if target is not None and target not in numbers:
                    numbers[target] = len(numbers)
                    states.append(target)
                rows[-1].append((numbers[target], marks))
            if len(states) > MOST_STATES_OF_ONE:
                raise TooManyStates(
                    f"following it takes more than {MOST_STATES_OF_ONE} states; "
                    "it may span too many segments, or begin with a repeat"
                )
        both = np.array(rows, np.int32)[:, [columns[each] for each in symbols]]
        return cls(both[..., 0], both[..., 1])

    def on(self, symbols: NDArray[np.intp]) -> "Automaton":
        return Automaton(self.targets[:, symbols], self.marks[:, symbols])


class Product(NamedTuple):
    """Several automata that read the same symbols in step. Only the states that can be reached are built."""

    targets: Table
    profiles: Table  # the marks of each transition, as a place in `marks`
    marks: list[tuple[int, ...]]  # each is a list of constraints, with one entry for each mark

    @classmethod
    def of(cls, legal: Automaton) -> "Product":
        """Begin with the automaton that says what is a candidate at all."""
        return cls(legal.targets, np.zeros_like(legal.targets), [()])

    def times(self, other: Automaton, constraint: int) -> "Product":
        """Add the automaton of one more constraint."""
        # A pair of states is coded as `mine * size + its`, and the pairs are numbered as they are reached.
        # Those in which this product is dead count as reached from the start, and so keep the number DEAD.
        size = len(other.targets)
        reached = np.zeros(len(self.targets) * size, np.bool_)
        numbers = np.zeros(len(reached), np.int32)  # Only the part that is used takes up memory.
        rounds, rows, count = [np.array([DEAD])], [np.zeros_like(self.targets[:1])], 1
        reached[:size], new = True, np.array([START * size + START])
        while len(new):
            numbers[new], reached[new] = np.arange(count, count := count + len(new)), True
            if count > MOST_STATES:
                raise TooManyStates(
                    f"with it, the constraints need more than {MOST_STATES:,} states together"
                )
            mine, its = np.divmod(new, size)
            rounds.append(new)
            rows.append(self.targets[mine] * size + other.targets[its])
            arriving = np.zeros(len(reached), np.bool_)
            arriving[rows[-1]] = True
            new = np.flatnonzero(arriving & ~reached)
        mine, its = np.divmod(np.concatenate(rounds), size)
        counts = int(other.marks.max()) + 1
        both = self.profiles[mine] * counts + other.marks[its]
        used = np.bincount(both.ravel()) > 0
        marks = [
            self.marks[each // counts] + (constraint,) * (each % counts)
            for each in np.flatnonzero(used).tolist()
        ]
        return Product(
            numbers[np.concatenate(rows)],
            (used.cumsum(dtype=np.int32) - 1)[both],
            marks,
        )

    def without(self, constraint: int) -> "Product":
        """Forget a constraint's marks, and the states that only it needed. Those after it move up a place."""
        numbers: dict[tuple[int, ...], int] = {}
        rest = (tuple(each - (each > constraint) for each in own if each != constraint) for own in self.marks)
        merged = np.array([numbers.setdefault(each, len(numbers)) for each in rest], np.int32)
        return Product(self.targets, merged[self.profiles], list(numbers)).minimal()

    def minimal(self) -> "Product":
        """Merge the states after which every continuation gets the same marks (Moore 1956)."""
        blocks, count = np.minimum(np.arange(len(self.targets), dtype=np.int32), START), START + 1
        while True:
            behaviour = np.column_stack(
                [blocks, blocks[self.targets], self.profiles * (self.targets != DEAD)]
            )
            blocks, firsts = alike(behaviour)
            if len(firsts) == count:
                return Product(blocks[self.targets[firsts]], self.profiles[firsts], self.marks)
            count = len(firsts)


def alike(rows: Table) -> tuple[Table, NDArray[np.intp]]:
    """Number the different rows in the order in which they come, and say where each first does."""
    numbers: dict[bytes, int] = {}
    numbered = np.array([numbers.setdefault(each.tobytes(), len(numbers)) for each in rows], np.int32)
    return numbered, np.unique(numbered, return_index=True)[1]

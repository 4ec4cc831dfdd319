"""The automaton that says which sequences of edits are candidates."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.ot.automaton.edits import Action, Symbol
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.tables import Automaton
from workbench.core.phonology.patterns import Role

_SECOND_STEPS: dict[Action, Action] = {"swap": "swapped", "fuse": "fused"}
# For each role, those that may come just before it in simple syllables. Complex ones let a margin repeat.
_MAY_FOLLOW: dict[Role, tuple[Role, ...]] = {
    "onset": ("", "nucleus", "coda"),
    "nucleus": ("", "onset", "nucleus", "coda"),
    "coda": ("nucleus",),
}


class _State(NamedTuple):
    role: Role = ""  # of the latest sound
    owed: Action | None = None  # what must come next, such as the second step of an edit
    inserted: bool = False  # The latest edit was an insertion.
    stressed: bool = False  # The main stress has been given, or need not be.


def opens_syllable(previous: Role, role: Role) -> bool:
    """Say whether a syllable break stands between two sounds. The roles alone decide that."""
    return previous in ("nucleus", "coda") and role in ("onset", "nucleus")


def legality(symbols: Sequence[Symbol], operations: Operations) -> Automaton:
    start = _State(owed="begin", stressed=not operations.stressed)

    def read(state: _State, seen: tuple[Action, Role, bool]) -> tuple[_State | None, int]:
        action, role, stress = seen
        if action != state.owed and (state.owed or action in ("begin", *_SECOND_STEPS.values())):
            return None, 0
        # To insert and then delete is the same candidate as to delete and then insert, so only one is built.
        if (action == "delete" and state.inserted) or (action == "end" and state.role == "onset"):
            return None, 0
        if (stress and state.stressed) or (action == "end" and not state.stressed):
            return None, 0
        if action == "end":
            return start, 0
        repeats = role == state.role and operations.syllables == "complex"
        if role and state.role not in _MAY_FOLLOW[role] and not repeats:
            return None, 0
        inserted = action == "insert" and operations.deletes
        return _State(role or state.role, _SECOND_STEPS.get(action), inserted, stress or state.stressed), 0

    return Automaton.explored(
        start, [(each.action, each.role, each.sound in operations.stressed) for each in symbols], read
    )

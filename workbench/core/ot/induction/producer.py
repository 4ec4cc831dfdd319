"""What a total ranking says for an input, by the automaton."""

from functools import lru_cache

from workbench.core.ot.automaton.machine import Machine, Path
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.hierarchy import Costs
from workbench.core.ot.induction.mappings import Mapping

FOR_A_SEARCH = 250  # effort
_CACHED_WORDS = 2**13


class Producer:
    def __init__(self, machine: Machine, costs: Costs) -> None:
        self.machine, self._search = machine, Search(machine, costs)
        self.errors = lru_cache(_CACHED_WORDS)(self._errors)
        self.searches = 0

    def _errors(self, mapping: Mapping) -> list[Path]:
        """Find what beats or ties with a mapping's output. If there is no candidate, the path is empty."""
        self.searches += 1
        if not (best := self._search.best(self.machine.word(mapping.input, mapping.morphemes))):
            return [()]
        return [path for path in best.outputs(2) if sounds_of(path) != mapping.output]


def sounds_of(path: Path) -> tuple[int, ...]:
    return tuple(arc.sound for arc in path if arc.sound is not None)

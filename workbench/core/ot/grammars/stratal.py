"""The grammar of Stratal OT (Kiparsky 2000): a ranking for each level."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from workbench.core.ot.constraint import Fixed
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.theories import LEVELS


@dataclass(frozen=True)
class Stratal(Ranking):
    """Its `hierarchy` is that of the stem level. A theory with no levels sees only that one."""

    later: tuple[Hierarchy, ...]

    @property
    def levels(self) -> tuple[str, ...]:
        return LEVELS[: 1 + len(self.later)]

    @property
    def _rankings(self) -> tuple[Ranking, ...]:
        return tuple(map(Ranking, (self.hierarchy, *self.later)))

    def hierarchies(self, levels: int) -> tuple[Hierarchy, ...]:
        """A level that has no ranking yet has that of the one before."""
        own = self.hierarchy, *self.later
        return (*own, *own[-1:] * levels)[: max(1, levels)]

    def rearranged(self, origins: Sequence[int | None]) -> Ranking:
        return ranking_of([each.rearranged(origins).hierarchy for each in self._rankings])

    def respecting(self, fixed: Fixed) -> Ranking:
        return ranking_of([each.respecting(fixed).hierarchy for each in self._rankings])

    def record(self, names: Sequence[str]) -> dict[str, Any]:
        levels = [
            {"level": name, **each.record(names)} for name, each in zip(LEVELS, self._rankings, strict=False)
        ]
        return super().record(names) | {"levels": levels}


def ranking_of(hierarchies: Sequence[Hierarchy]) -> Ranking:
    """Return the grammar that has these hierarchies, one for each level."""
    first, *later = hierarchies
    return Stratal(first, tuple(later)) if later else Ranking(first)


def with_level(grammar: Grammar, levels: int, level: int, hierarchy: Hierarchy) -> Ranking:
    """Return the grammar with one of so many levels reranked."""
    hierarchies = list(grammar.hierarchies(levels))
    hierarchies[level] = hierarchy
    return ranking_of(hierarchies)

"""Following only those paths whose output is a form that was heard."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.ot.automaton.machine import Arc
from workbench.core.phonology.patterns import Role


class Heard(NamedTuple):
    segments: tuple[int, ...]
    roles: tuple[Role, ...] = ()  # of each segment, if the data show syllables

    def fitting(self, arcs: Sequence[Arc], said: int) -> list[Arc]:
        """Keep the arcs that can come next, once so many of the segments have been said."""
        if said == len(self.segments):
            return [each for each in arcs if each.sound is None]
        segment, roles = self.segments[said], self.roles
        return [
            each
            for each in arcs
            if (each.sound == segment and (not roles or each.edit.symbol.role == roles[said]))
            or (each.sound is None and each.edit.symbol.action != "end")
        ]

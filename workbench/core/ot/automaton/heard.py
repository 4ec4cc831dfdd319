"""Following only those paths whose output is a form that was heard."""

from typing import NamedTuple

from workbench.core.ot.automaton.machine import Arc, Arcs
from workbench.core.phonology.patterns import Role


class Heard(NamedTuple):
    segments: tuple[int, ...]
    roles: tuple[Role, ...] = ()  # of each segment, if the data show syllables

    def fitting(self, arcs: Arcs, said: int) -> list[Arc]:
        """Keep the arcs that can come next, once so many of the segments have been said."""
        silent = arcs.by_sound[None]
        if said == len(self.segments):
            return silent
        if silent and silent[0].edit.symbol.action == "end":
            return []
        sounding = arcs.by_sound.get(self.segments[said], [])
        if self.roles:
            sounding = [each for each in sounding if each.edit.symbol.role == self.roles[said]]
        return sounding + silent

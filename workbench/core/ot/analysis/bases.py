"""Fusional Reduction (Brasoveanu & Prince 2011): the least that says all that some ERCs say.

FRed fuses a set of ERCs, and recurses on the residue that each W of the fusion leaves. It keeps a
fusion that has an L which its residues lack. Visiting every residue takes exponential time, but a
fusion is kept only if one ERC has W under all of its Ws. Its residue is then just what RCD is left
with when it may not place that ERC's Ws, so one run of RCD for each ERC finds all that FRed keeps.
"""

from collections.abc import Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from workbench.core.ot.bits import ALL, bytes_for, first, members
from workbench.core.ot.erc import Erc, Ercs, minimal_conflict, recursive_demotion
from workbench.core.ot.violations import Violations


class Bases(NamedTuple):
    """The two have the same Ws, ERC for ERC. Those that RCD accounts for first come first."""

    skeletal: tuple[Erc, ...]  # without the Ls that follow by transitivity
    informative: tuple[Erc, ...]  # with every L that follows


def signs(ercs: Ercs) -> Violations:
    """Return a row for each ERC, with 1 for W and -1 for L."""
    length = bytes_for(ercs.count)
    packed = np.frombuffer(b"".join(each.to_bytes(length, "little") for each in ercs.w + ercs.l), np.uint8)
    sides = np.unpackbits(packed.reshape(2, len(ercs.w), length), axis=2, count=ercs.count, bitorder="little")
    table: Violations = (sides[0].view(np.int8) - sides[1].view(np.int8)).T
    return table


def _erc_of(row: Violations) -> Erc:
    """Read a row of `signs`."""
    return Erc(tuple((row > 0).nonzero()[0].tolist()), tuple((row < 0).nonzero()[0].tolist()))


def collected(ercs: Sequence[Erc], size: int) -> Ercs:
    """Store single ERCs, over so many constraints, as one list."""
    table = np.zeros((len(ercs), size), np.int8)
    for row, erc in zip(table, ercs, strict=True):
        row[list(erc.w)], row[list(erc.l)] = 1, -1
    return Ercs.of(table)


def essential(ercs: Ercs) -> tuple[list[int], list[Erc]]:
    """Drop each ERC whose every L is entailed by another with no more Ws. Return the places and the rest."""
    table = signs(ercs)
    unmet, waiting = list(ercs.l), ercs.demanding
    places, kept = [], []
    widths = (table > 0).sum(axis=1)
    for width in np.unique(widths):
        alike = int.from_bytes(np.packbits(widths == width, bitorder="little").tobytes(), "little")
        while now := waiting & alike:
            places.append(first(now))
            kept.append(erc := _erc_of(table[places[-1]]))
            weaker = reduce(and_, (ercs.w[each] for each in erc.w), ALL)
            if weaker & waiting == 1 << places[-1]:  # In a wide table most ERCs cover no other.
                waiting &= ~weaker
                continue
            stronger = ~weaker
            for each in erc.l:
                unmet[each] &= stronger
            waiting &= reduce(or_, unmet)
    return places, kept


def bases(ercs: Ercs) -> Bases:
    """Find the skeletal and the most informative basis of consistent ERCs."""
    kept = essential(ercs)[1]
    ercs = collected(kept, len(ercs.w))
    found = []
    for residue in {_residue(ercs, barred) for barred in {erc.w for erc in kept}}:
        losers = tuple(each for each, rows in enumerate(ercs.l) if rows & residue)
        winners = tuple(
            each for each, rows in enumerate(ercs.w) if rows & residue and not ercs.l[each] & residue
        )
        deeper = residue & ~reduce(and_, (ercs.w[each] for each in winners))
        if own := tuple(each for each in losers if not ercs.l[each] & deeper):
            found.append((Erc(winners, own), Erc(winners, losers)))
    levels = {each: level for level, done in enumerate(recursive_demotion(ercs)) for each in done.stratum}
    found.sort(key=lambda both: (min(levels[each] for each in both[0].w), len(both[0].w), both))
    return Bases(tuple(both[0] for both in found), tuple(both[1] for both in found))


def _residue(ercs: Ercs, barred: tuple[int, ...]) -> int:
    """Return the set of the ERCs that RCD cannot account for without these constraints."""
    remaining = ercs.demanding
    for done in recursive_demotion(ercs.barring(barred), remaining):
        remaining = done.remaining
    return remaining


class Grounds:
    """This finds which of some consistent ERCs force a ranking that follows from them."""

    def __init__(self, ercs: Ercs) -> None:
        self._ercs = ercs
        self._helped: dict[tuple[int, ...], int] = {}  # the ERCs with a W outside each set of constraints
        self._places, kept = essential(ercs)
        self.essence = collected(kept, len(ercs.w))  # fewer ERCs that say the same

    def alone(self, above: tuple[int, ...], below: int) -> list[int]:
        """Return the ERCs that each say, with no help, that one of `above` dominates `below`."""
        if above not in self._helped:
            others = set(range(len(self._ercs.w))).difference(above)
            self._helped[above] = reduce(or_, (self._ercs.w[each] for each in others), 0)
        return members(self._ercs.l[below] & ~self._helped[above])

    def together(self, above: tuple[int, ...], below: int) -> list[int]:
        """Find ERCs that say so together, with none to spare. They conflict with `below` being on top."""
        denial = collected([Erc((below,), above)], len(self._ercs.w))
        return sorted(self._places[each - 1] for each in minimal_conflict(denial + self.essence) if each)

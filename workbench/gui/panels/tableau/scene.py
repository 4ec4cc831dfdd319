"""One demotion as a short scene: the pair lights up, marks cancel, the columns slide, the rows settle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workbench.gui.panels.tableau.layout import Metrics, Pose
from workbench.render.tableau import Drawing

# Past this many rows, those that matter now are brought to the top, so that they are in view.
MOST_UNSORTED = 10

# When each part begins and ends, as shares of a scene. A brief scene has only the movement,
# so its marks are struck out and circled before it begins.
_WITH_PAIR = {"strike": (0.1, 0.22), "circle": (0.24, 0.38), "slide": (0.42, 0.7), "settle": (0.72, 0.88)}
_BRIEF = {"strike": (-1, 0), "circle": (-1, 0), "slide": (0, 0.65), "settle": (0.55, 1)}


class PairRows(NamedTuple):
    winner: int
    loser: int


@dataclass
class Scene:
    before: Drawing
    after: Drawing
    pair: PairRows | None = None
    lit: frozenset[int] = frozenset()
    brief: bool = True
    demoted: tuple[int, ...] = ()
    marked: bool = True  # The pair's shared marks are struck out, and the winner's others circled.

    def _order(self, drawing: Drawing) -> tuple[list[int], int]:
        if len(drawing.rows) <= MOST_UNSORTED:
            return drawing.rows, 0
        return drawing.featuring([*drawing.attested, *self.lit, *(self.pair or ())])

    @cached_property
    def _final(self) -> tuple[list[int], int]:
        return self._order(self.after)

    @property
    def rows(self) -> list[int]:
        """From top to bottom, once the scene is over."""
        return self._final[0]

    @cached_property
    def _first_rows(self) -> list[int]:
        return self.rows if self.before is self.after else self._order(self.before)[0]

    def pose(self, time: float, metrics: Metrics, places: range) -> Pose:
        """The frame at a time from 0 to 1, with the rows that are at these places before or after."""
        part = {name: _eased(time, *span) for name, span in (_BRIEF if self.brief else _WITH_PAIR).items()}
        slide, settle = part["slide"], part["settle"]
        start, end = (
            metrics.lefts([each.constraint for each in side.columns]) for side in (self.before, self.after)
        )
        moving = 0 < slide < 1 and (start != end or bool(self.demoted))
        pose = Pose(
            self.after if slide == 1 else self.before,
            [here + (there - here) * slide for here, there in zip(start, end, strict=True)],
            self._placed(settle, metrics.row_height, places),
            len(self.rows) * metrics.row_height,
            self.demoted if moving else (),
            not moving,
            lit=self.lit,
            divider=self._final[1] * metrics.row_height if settle == 1 else None,
        )
        for constraint in pose.sliding:
            # One that changes stratum but not place must still be seen to go.
            if start[constraint] == end[constraint]:
                pose.lefts[constraint] += metrics.em * math.sin(math.pi * slide)
        if self.pair:
            pose.winner, pose.loser = self.pair
        if self.pair and self.marked:
            pose.struck, pose.circled = part["strike"], part["circle"]
        return pose

    def _placed(self, settle: float, height: float, places: range) -> list[tuple[int, float]]:
        old, new = (_places(rows, places) for rows in (self._first_rows, self.rows))
        if settle in (0, 1):
            return [(row, place * height) for row, place in (new if settle else old).items()]
        beyond = places.stop  # A row that is out of view comes from, or goes to, just past the edge.
        travels = [(row, old.get(row, beyond), new.get(row, beyond)) for row in old | new]
        travels.sort(key=lambda each: abs(each[2] - each[1]))  # Those that go furthest pass over the others.
        return [(row, (here + (there - here) * settle) * height) for row, here, there in travels]


def _places(rows: Sequence[int], places: range) -> dict[int, int]:
    return {rows[place]: place for place in places if place < len(rows)}


def _eased(time: float, start: float, end: float) -> float:
    share = max(0.0, min(1.0, (time - start) / (end - start)))
    return share * share * (3 - 2 * share)

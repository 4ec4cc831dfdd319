"""What a move costs in a derivation: what its schemas say, tempered by what has been learned."""

import math
import os
from collections.abc import Mapping

from workbench.core.parsifal.grammar.frequencies import Event, Frequencies
from workbench.core.parsifal.grammar.features import spaced
from workbench.core.parsifal.grammar.nodes import Move, Op

K = lambda n, d: float(os.environ.get(n, d))
_COST_PER_LOG = K("W", 0.15)  # for each factor of e by which a step is rarer than the commonest in its packet
_DOUBT = K("A", 5)  # sentences that every step is credited with, so that a few do not decide
_FAMILIAR_SHARE = K(
    "F", 0.25
)  # A step with this share of its packet's sentences bears half of its innate cost.
_FD = K("FD", 20)
# Which dependents stand on the same side as the object in a harmonic language.
_WITH_OBJECT = {"clause": True, "adposition": True, "auxiliary": False, "complementizer": False}


def harmonic(parameter: str, sides: Mapping[str, bool]) -> bool:
    """Guess whether a dependent precedes its head, by harmony with the parameters that are set."""
    if parameter == "object":
        return not sides.get("auxiliary", not sides.get("adposition", False))
    return sides.get("object", False) == _WITH_OBJECT[parameter] if parameter in _WITH_OBJECT else True


def occasion(move: Move) -> Event:
    """Name the kind of occasion that a move is one way to deal with, and that way.

    An attachment is one use of a kind of word or phrase. Any other action is one event in a clause.
    """
    order = move.side and ("before" if move.side.before else "after")
    action = spaced(move.action, order or "", move.op is Op.CLOSE and move.schemas[0])
    return (spaced("use of", move.reading.cat, move.reading.case) if move.reading else "clause"), action


class Pricing:
    def __init__(
        self, costs: Mapping[str, float], sides: Mapping[str, bool], frequencies: Frequencies
    ) -> None:
        self._costs, self._sides, self._frequencies = costs, sides, frequencies
        self._commonest: dict[str, int] = {}

    def cost(self, move: Move) -> float:
        frequencies = self._frequencies
        if (most := self._commonest.get(move.context)) is None:
            most = self._commonest[move.context] = max(frequencies.table.get(move.context, {"": 0}).values())
        rarity = _COST_PER_LOG * math.log(
            (most + _DOUBT) / (frequencies.count(move.context, move.key) + _DOUBT)
        )
        order = self._order(move)
        context, action = occasion(move)
        occasions = (
            frequencies.totals.get(context, 0) if move.reading else frequencies.count(context, "open VP")
        )
        share = frequencies.count(context, action) / (occasions + _FD)
        familiarity = share**2 / (share**2 + _FAMILIAR_SHARE**2)
        return move.cost + order - (move.fading + order * K("OF", 1)) * familiarity + rarity

    def _order(self, move: Move) -> float:
        if (side := move.side) is None:
            return 0
        before = self._sides.get(side.parameter)
        if before is None:
            return 0 if side.before == harmonic(side.parameter, self._sides) else self._costs["disharmony"]
        return 0 if before == side.before else self._costs["contrary"]

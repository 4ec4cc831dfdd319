"""What a move costs in a derivation: what its schemas say, tempered by what has been learned."""

import math
from collections.abc import Mapping

from workbench.core.parsifal.grammar.features import spaced
from workbench.core.parsifal.grammar.frequencies import Event, Frequencies
from workbench.core.parsifal.grammar.nodes import Move, Op

_COST_PER_LOG = 0.15  # for each factor of e by which a step is rarer than the commonest in its packet
_MOST_FOR_RARITY = 0.6  # A step may be rare only because the words that call for it are.
_DOUBT = 5  # uses that every step is credited with, so that a few do not decide
_FAMILIAR = 0.25  # An action that is taken on this share of its occasions bears half of its innate cost.
_MORE_OCCASIONS = 20  # added to the occasions counted, so that a few uses do not make an action familiar
# A language may have both orders of these. With any other, a wrong order that faded would entrench itself.
_FREE_ORDERS = ("subject", "object", "auxiliary")
# Which dependents stand on the same side as the object in a harmonic language.
_WITH_OBJECT = {"clause": True, "adposition": True, "auxiliary": False, "complementizer": False}


def expected(parameter: str, sides: Mapping[str, bool]) -> bool:
    """Tell whether a dependent precedes its head or, if that is unset, guess by harmony with what is set."""
    if parameter in sides:
        return sides[parameter]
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
        order = self._order(move)
        fading = move.fading + (order if move.side and move.side.parameter in _FREE_ORDERS else 0)
        return move.cost + order - fading * self._familiarity(move) + self._rarity(move)

    def _order(self, move: Move) -> float:
        if (side := move.side) is None or side.before == expected(side.parameter, self._sides):
            return 0
        unset = side.parameter not in self._sides
        return self._costs["disharmony" if unset and side.can_set else "contrary"]

    def _familiarity(self, move: Move) -> float:
        """Give a number from 0 to 1. It rises slowly at first, so that misanalyses do not feed on it."""
        counts, (context, action) = self._frequencies, occasion(move)
        # Each clause opens one VP, so that action counts the clauses.
        occasions = counts.totals.get(context, 0) if move.reading else counts.count(context, "open VP")
        share = counts.count(context, action) / (occasions + _MORE_OCCASIONS)
        return share**2 / (share**2 + _FAMILIAR**2)

    def _rarity(self, move: Move) -> float:
        counts = self._frequencies.table.get(move.context, {})
        if (most := self._commonest.get(move.context)) is None:
            most = self._commonest[move.context] = max(counts.values(), default=0)
        return min(
            _MOST_FOR_RARITY, _COST_PER_LOG * math.log((most + _DOUBT) / (counts.get(move.key, 0) + _DOUBT))
        )

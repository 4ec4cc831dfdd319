"""How often each step was taken, and each word heard, in the sentences that have been analysed."""

from collections.abc import Mapping

Event = tuple[str, str]  # a context, and what happened in it


class Frequencies:
    """Counts of outcomes by context. It never changes once it is made."""

    def __init__(self, counts: Mapping[Event, int] | None = None) -> None:
        self.table: dict[str, dict[str, int]] = {}
        for (context, outcome), count in (counts or {}).items():
            if count:
                self.table.setdefault(context, {})[outcome] = count
        self.totals = {context: sum(outcomes.values()) for context, outcomes in self.table.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frequencies) and self.table == other.table

    def __hash__(self) -> int:
        return len(self.table)

    def __bool__(self) -> bool:
        return bool(self.table)

    def count(self, context: str, outcome: str) -> int:
        return self.table[context].get(outcome, 0) if context in self.table else 0

    def probability(self, context: str, outcome: str, otherwise: float) -> float:
        """Estimate an outcome's probability, leaning on a coarser estimate as Witten and Bell do.

        The more different outcomes a context has had, the likelier it is to have yet another.
        """
        if (outcomes := self.table.get(context)) is None:
            return otherwise
        return (outcomes.get(outcome, 0) + len(outcomes) * otherwise) / (self.totals[context] + len(outcomes))
